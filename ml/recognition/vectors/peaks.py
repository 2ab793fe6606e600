import numpy as np
from numpy.typing import NDArray

from ml.recognition.maps import Floats


def peaks_of(values: Floats, least: float) -> NDArray[np.intp]:
    """The middle of each flat or pointed top. SciPy's `find_peaks` takes 0.7 s to import, in every worker's start."""
    steps = np.flatnonzero(values[1:] != values[:-1])
    rises = values[steps + 1] > values[steps]
    tops = np.flatnonzero(rises[:-1] & ~rises[1:])
    middles = (steps[tops] + 1 + steps[tops + 1]) // 2
    return middles[values[middles] >= np.float64(least)]
