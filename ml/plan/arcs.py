"""Circular arcs given by two ends and a bulge."""

import math

from ml.plan.document import Point

FACET_RADIANS = math.radians(5)


def arc_points(start: Point, end: Point, bulge: float) -> list[Point]:
    """The arc as a polyline that keeps its two ends exactly."""
    sweep = 4 * math.atan(bulge)
    facets = math.ceil(abs(sweep) / FACET_RADIANS)
    if facets <= 1:
        return [start, end]
    first, last = complex(*start), complex(*end)
    centre = (first + last) / 2 + 1j * (last - first) / (2 * math.tan(sweep / 2))
    turns = (sweep * facet / facets for facet in range(1, facets))
    between = (centre + (first - centre) * complex(math.cos(turn), math.sin(turn)) for turn in turns)
    return [start, *((point.real, point.imag) for point in between), end]


def bulge_through(start: Point, middle: Point, end: Point) -> float:
    """The bulge of the arc from start to end that passes through middle."""
    turn = (complex(*end) - complex(*middle)) / (complex(*middle) - complex(*start))
    return math.tan(math.atan2(turn.imag, turn.real) / 2)


def arc_length(start: Point, end: Point, bulge: float) -> float:
    half_sweep = 2 * math.atan(bulge)
    return math.dist(start, end) * (half_sweep / math.sin(half_sweep) if half_sweep else 1)
