"""Sets printed room sizes and areas against the rooms as drawn."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely

from ml.plan.areas import NOT_LIVING_SPACE
from ml.recognition.contents import Space
from ml.recognition.pages import TextLine
from ml.recognition.scale.candidates import Number, Option
from ml.recognition.text.numbers import areas, is_in_mats, room_sizes

SHORTEST_FACE_METRES = 0.45
# Beside a room's greatest extent, a span between two lesser faces is this likely to be what was measured.
LESSER_SPAN = 0.6
LARGEST_ROOM_SHARE = 1.6  # an area this much more than its room's is a total


def room_numbers(spaces: list[Space], guess: float) -> Iterator[Number]:
    """`guess` is the rough scale."""
    for space in spaces:
        sized = [(line, sides) for line in space.lines for sides in room_sizes(line.text)]
        spans = _spans(space.outline, SHORTEST_FACE_METRES / guess) if sized else []
        for line, sides in sized:
            for side, other in (sides, sides[::-1]):
                options = [
                    Option(metres, span, weight * _plausible(other, spans[1 - axis], metres / span))
                    for metres, axis in product(side, (0, 1))
                    for span, weight in spans[axis]
                ]
                yield Number("room_sizes", line, options, space.room.id)
        stated = [(line, found[0]) for line in space.lines if (found := areas(line.text))]
        stated = [(line, area) for line, area in stated if area < LARGEST_ROOM_SHARE * space.outline.area * guess**2]
        if stated:
            line, area = max(stated, key=lambda pair: pair[1])
            drawn = (space.face if is_in_mats(line.text) else space.outline).area
            # The zones of an open plan may each have an area.
            readings = {area, sum(area for _, area in stated)}
            yield Number("areas", line, [Option(printed, drawn, 0.7) for printed in readings], space.room.id)


def total_numbers(spaces: list[Space], lines: list[TextLine], guess: float) -> Iterator[Number]:
    """A home's total is taken inside its outer walls, as gross internal area is."""
    indoors = [space for space in spaces if space.room.type not in NOT_LIVING_SPACE]
    reach = 0.2 / guess
    grown = shapely.union_all([space.outline.buffer(reach, join_style="mitre") for space in indoors])
    drawn = grown.buffer(-reach, join_style="mitre").area
    for line in lines if drawn else ():
        if found := [area for area in areas(line.text) if not is_in_mats(line.text)]:
            yield Number("areas", line, [Option(area, drawn, 0.7) for area in found])


def _spans(outline: shapely.Polygon, shortest: float) -> list[list[tuple[float, float]]]:
    """Along each of the room's own two axes, the distances between faces that look at each other, with weights."""
    corners = shapely.get_coordinates(shapely.orient_polygons(outline).exterior) @ np.array([1, 1j])
    steps = np.diff(corners)
    heading = steps[np.abs(steps).argmax()] / np.abs(steps).max()
    spans = []
    for axis in (heading, heading * 1j):
        points, turned = corners / axis, steps / axis
        is_face = (np.abs(turned) > shortest) & (np.abs(turned.real) < 0.2 * np.abs(turned))
        levels = (points[:-1] + turned / 2).real
        greatest = float(np.ptp(points.real))
        lesser = levels[is_face & (turned.imag > 0)][:, None] - levels[is_face & (turned.imag < 0)]
        spans.append([(greatest, 1.0), *((float(d), LESSER_SPAN) for d in lesser.ravel() if 3 * shortest < d)])
    return spans


def _plausible(other_side: list[float], other_spans: list[tuple[float, float]], scale: float) -> float:
    """A side is less likely to lie along this axis if its partner then fits nothing along the other."""
    misfit = min((abs(metres / span / scale - 1) for metres in other_side for span, _ in other_spans), default=1)
    return 1 if misfit < 0.06 else 0.6
