"""Replaces each run of faces that lies on one circle by that circle's small facets."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ml.recognition.vectors.faces import Face

MOST_MISFIT = 0.9
LEAST_SWEEP = math.radians(20)
FACET = math.radians(4)
# A straight wall this near to touching the circle flows into it, if that moves the arc's end by no more than this.
TANGENT_WITHIN, FARTHEST_TANGENT = 1.5, math.radians(25)


class _Arc(NamedTuple):
    centre: complex
    radius: float
    first: float  # radians
    last: float


def with_arcs(faces: list[Face]) -> list[Face]:
    """`faces` go round a closed contour."""
    # Starting after a sharp corner or the longest face keeps every arc in one piece.
    cut = max(
        range(len(faces)), key=lambda index: (not _flows(faces[index - 1], faces[index]), len(faces[index].points))
    )
    faces = faces[cut:] + faces[:cut]
    result: list[Face] = []
    start = 0
    while start < len(faces):
        best, end = None, start + 1
        for stop in range(start + 2, len(faces) + 1):
            if not _flows(faces[stop - 2], faces[stop - 1]):
                break
            if arc := _fit(faces[start:stop]):
                best, end = arc, stop
        if best and end - start < len(faces):
            first, last = _meet(best, best.first, faces[start - 1]), _meet(best, best.last, faces[end % len(faces)])
            best = best._replace(first=first, last=last)
        result += _facets(best) if best else [faces[start]]
        start = end
    return result


def _flows(before: Face, after: Face) -> bool:
    return 0.03 < abs(cmath.phase(after.direction / before.direction)) < 0.9


def _fit(run: list[Face]) -> _Arc | None:
    points = np.concatenate([face.points for face in run])
    centred = points - points.mean()
    terms = np.column_stack([2 * centred.real, 2 * centred.imag, np.ones(len(points))])
    x, y, _ = np.linalg.lstsq(terms, np.abs(centred) ** 2)[0]
    spokes = centred - complex(x, y)
    angles = np.unwrap(np.angle(spokes))
    straight_misfit = np.concatenate([((face.points - face.place) / face.direction).imag for face in run]).std()
    if np.abs(spokes).std() > min(MOST_MISFIT, straight_misfit * 1.3) or abs(angles[-1] - angles[0]) < LEAST_SWEEP:
        return None
    return _Arc(complex(points.mean() + complex(x, y)), float(np.abs(spokes).mean()), angles[0], angles[-1])


def _meet(arc: _Arc, angle: float, neighbour: Face) -> float:
    """A straight face fits the flat start of a curve too, so it is cut back to where it touches the circle."""
    touch = neighbour.foot(arc.centre)
    turn = math.remainder(cmath.phase(touch - arc.centre) - angle, math.tau)
    overrun = (arc.centre + cmath.rect(arc.radius, angle) - touch) / neighbour.direction
    straight = neighbour.points[((neighbour.points - touch) / neighbour.direction).real * overrun.real < 0]
    if abs(abs(touch - arc.centre) - arc.radius) > TANGENT_WITHIN or abs(turn) > FARTHEST_TANGENT or len(straight) < 4:
        return angle
    neighbour.points = straight
    return angle + turn


def _facets(arc: _Arc) -> list[Face]:
    sweep = abs(arc.last - arc.first)
    count = max(3, min(math.ceil(sweep / FACET), int(sweep * arc.radius / 4)))
    rim = arc.centre + arc.radius * np.exp(1j * np.linspace(arc.first, arc.last, count + 1))
    return [Face(np.array([a, b]), (a + b) / 2, (b - a) / abs(b - a)) for a, b in pairwise(rim)]
