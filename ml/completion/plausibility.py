"""The sizes that rooms come in. A guess's type and box are each likely, but need not be so together."""

import numpy as np

from ml.completion.boxes import Floats, areas, sizes
from ml.completion.homes import CLASSES

# To the walls' centre lines.
NARROWEST_METRES = {"bathroom": 1.0, "bedroom": 1.9, "living_room": 2.0}
LARGEST_SQUARE_METRES = {"bathroom": 9, "washroom": 7, "toilet": 4, "closet": 7}
STEEPNESS = 6

_narrowest = np.array([NARROWEST_METRES.get(name, 0) for name in CLASSES])
_largest = np.array([LARGEST_SQUARE_METRES.get(name, np.inf) for name in CLASSES])


def plausibility(boxes: Floats) -> Floats:
    """(boxes, classes): 1 within a type's usual sizes, and falling quickly beyond them."""
    excess = np.maximum(areas(boxes)[:, None] / _largest, _narrowest / sizes(boxes).min(axis=1).clip(0.01)[:, None])
    return np.asarray(excess.clip(1) ** -STEEPNESS)
