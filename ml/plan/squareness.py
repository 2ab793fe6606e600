"""The direction that a drawing's walls are square to."""

import math

import numpy as np
from numpy.typing import NDArray

NEAR_RADIANS = math.radians(2)


def main_angle(steps: NDArray[np.complex128]) -> float:
    """Within an eighth of a turn of level. It is the exact direction of some of the steps, not a mean."""
    angles, groups = np.unique((np.angle(steps**4) / 4).round(9), return_inverse=True)
    lengths = np.bincount(groups, np.abs(steps))
    is_near = np.abs(np.angle(np.exp(4j * (angles[:, None] - angles)))) < 4 * NEAR_RADIANS
    return float(angles[(is_near @ lengths + lengths).argmax()]) if len(steps) else 0.0
