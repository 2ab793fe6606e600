import numpy as np
from scipy.signal import find_peaks

from ml.recognition.vectors.peaks import peaks_of


def test_peaks_are_those_that_scipy_finds():
    dice = np.random.default_rng(0)
    for length in [*range(6), *[40] * 200]:
        values = (dice.integers(0, 5, length) / 10).astype(np.float32)
        assert peaks_of(values, 0.3).tolist() == find_peaks(values, height=0.3)[0].tolist()
