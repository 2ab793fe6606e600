"""Upright boxes as their reach in four directions: (right, bottom, -left, -top).

Directions are numbered in that order, so a quarter turn of the plan only rolls a box's four numbers.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
AnyFloats = NDArray[np.floating]
Integers = NDArray[np.int64]

STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
OPPOSITE = np.array([2, 3, 0, 1])
MIRRORED = np.array([2, 1, 0, 3])  # left for right


def from_bounds(bounds: Floats) -> Floats:
    return np.asarray(np.reshape(bounds, (-1, 4))[:, OPPOSITE] * (1, 1, -1, -1), np.float64)


def to_bounds(boxes: Floats) -> Floats:
    return np.asarray((boxes * (1, 1, -1, -1))[..., OPPOSITE])


def to_polygon(box: Floats) -> shapely.Polygon:
    left, top, right, bottom = map(float, to_bounds(box))
    return shapely.box(left, top, right, bottom)


def sizes(boxes: Floats) -> Floats:
    return boxes[..., :2] + boxes[..., 2:]


def centres(boxes: Floats) -> Floats:
    return (boxes[..., :2] - boxes[..., 2:]) / 2


def distances_to_edges(boxes: Floats, points: Floats) -> Floats:
    """(boxes, points): how far each point lies inside or outside each box, along an axis."""
    return np.asarray(np.abs((np.hstack([points, -points]) - boxes[:, None]).max(axis=-1)))


def areas(boxes: AnyFloats) -> Floats:
    return np.asarray(np.maximum(boxes[..., 0] + boxes[..., 2], 0) * np.maximum(boxes[..., 1] + boxes[..., 3], 0))


def overlaps(first: AnyFloats, second: AnyFloats) -> Floats:
    """Intersection over union, of boxes that broadcast together."""
    shared = areas(np.minimum(first, second))
    return shared / (areas(first) + areas(second) - shared + 1e-9)
