"""Fits a traced contour with as few wall faces as explain it, preferring the plan's two main directions."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.recognition.maps import Floats, Points

# Costs are in squared pixels of misfit, summed along the contour.
FACE_COST = 45.0
SLANT_COST = 90.0
SHORTEST_SLANT = 10
LEAST_SLANT = math.radians(1.5)


@dataclass
class Face:
    """A line through `place` along `direction`, with the solid a quarter turn (times 1j) from it."""

    points: Points
    place: complex
    direction: complex

    @property
    def is_square(self) -> bool:
        return self.direction.real == 0 or self.direction.imag == 0

    def foot(self, point: complex) -> complex:
        return self.place + self.direction * ((point - self.place) / self.direction).real


def fit_faces(contour: Points, certainty: Floats, is_aligned: bool = True) -> list[Face]:
    """The cheapest cut of a closed contour into faces, by dynamic programming over its bends.

    Each point's misfit is weighted by its certainty, so faces run straight on through doubtful stretches.
    """
    order = (np.arange(len(contour) + 1) + np.argmax(np.abs(contour - contour.mean()))) % len(contour)
    closed, weights = contour[order], certainty[order]
    stops = _bends(closed)
    costs, directions = _face_costs(closed, weights, stops, is_aligned)
    cheapest, previous = np.zeros(len(stops)), np.zeros(len(stops), int)
    for stop in range(1, len(stops)):
        totals = cheapest[:stop] + costs[:stop, stop]
        previous[stop] = totals.argmin()
        cheapest[stop] = totals[previous[stop]]
    faces, stop = [], len(stops) - 1
    while stop:
        span = slice(stops[previous[stop]], stops[stop] + 1)
        faces.append(_face(closed[span], weights[span], complex(directions[previous[stop], stop])))
        stop = previous[stop]
    return faces[::-1]


def _face(points: Points, weights: Floats, direction: complex) -> Face:
    if ((points[-1] - points[0]) / direction).real < 0:
        direction = -direction
    # The median ignores the rounded corners at both ends.
    offsets = ((points - points.mean()) / direction).imag
    order = offsets.argsort()
    across = offsets[order[weights[order].cumsum().searchsorted(weights.sum() / 2)]]
    return Face(points, complex(points.mean() + 1j * direction * across), direction)


def _bends(closed: Points) -> NDArray[np.intp]:
    """Indices where a face may end: where the contour turns, and at intervals."""
    chords = np.roll(closed, -2) - closed
    turning = np.abs(np.angle(chords * np.roll(chords, 2).conj()))
    is_stop = (turning > 0.5) & (turning >= cv2.dilate(turning[None], np.ones((1, 3), np.uint8))[0])
    is_stop[:: max(12, len(closed) // 200)] = is_stop[-1] = True
    return np.flatnonzero(is_stop)


def _face_costs(
    closed: Points, weights: Floats, stops: NDArray[np.intp], is_aligned: bool
) -> tuple[NDArray[np.float64], Points]:
    """For each two stops, the cost and direction of the best single face between them."""
    centred = closed - closed.mean()
    moments = np.stack([np.ones_like(centred), centred, centred**2, np.abs(centred) ** 2]) * weights
    sums = np.concatenate([np.zeros((4, 1)), moments.cumsum(axis=1)], axis=1)[:, stops]
    weight, first, second, spread = sums[:, None, :] - sums[:, :, None]
    weight, count = np.maximum(weight.real, 1e-3), stops[None] - stops[:, None]
    # The misfit across a direction d is (spread - Re(stretch / d²)) / 2.
    stretch, spread = second - first**2 / weight, spread.real - np.abs(first) ** 2 / weight
    square = (spread - np.abs(stretch.real)) / 2
    is_tilted = np.abs(stretch.imag) > np.abs(stretch.real) * math.tan(2 * LEAST_SLANT)
    free = (spread - np.abs(stretch)) / 2 + SLANT_COST * is_aligned
    is_slanted = (free < square) & (count >= SHORTEST_SLANT)
    if not is_aligned:
        is_slanted = is_tilted = count > 0
    directions = np.where(is_slanted & is_tilted, np.exp(0.5j * np.angle(stretch)), np.where(stretch.real > 0, 1, 1j))
    # A face that doubles back on itself would swallow a thin wall's end.
    chords = np.abs(closed[stops][None] - closed[stops][:, None])
    detours = np.maximum(count - 1.5 * chords - 2, 0) ** 2
    return np.where(is_slanted, free, square) + FACE_COST + detours, directions
