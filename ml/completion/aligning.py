"""Moves the sides of predicted boxes onto the given walls and onto each other, the least sure side furthest."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import shapely

from ml.completion.boxes import Floats, from_bounds
from ml.completion.choosing import Choice
from ml.completion.site import Site

NARROWEST_METRES = 0.45
SLIVER_METRES = 0.1  # lines nearer than this always become one
FIXED_SPREAD = 1e-4
# How far apart two sides may be and still be joined: metres, plus so many of their spreads, up to a limit.
FACING = (0.15, 2.0, 0.7)
IN_LINE = (0.08, 1.0, 0.35)
NEIGHBOURLY_METRES = 1.2


@dataclass
class _Side:
    place: float
    spread: float
    start: float
    end: float
    facing: int  # 1 or -1, along the axis
    room: int | None = None  # None for a given wall


@dataclass
class _Line:
    sides: list[_Side]

    @property
    def is_fixed(self) -> bool:
        return any(side.room is None for side in self.sides)

    @property
    def place(self) -> float:
        sides = [side for side in self.sides if side.room is None][:1] or self.sides
        return sum(side.place / side.spread**2 for side in sides) / sum(side.spread**-2 for side in sides)


def aligned(site: Site, choices: list[Choice]) -> Floats:
    """The choices' boxes."""
    boxes = np.array([_reaching_doors(site, choice) for choice in choices]).reshape(-1, 4)
    spreads = np.array([choice.spread for choice in choices]).reshape(-1, 4)
    moved = boxes.copy()
    for axis in (0, 1):
        sides = [
            _side(boxes[room], direction, spreads[room, direction], room)
            for room in range(len(boxes))
            for direction in (axis, axis + 2)
        ]
        for line in _joined(_given_lines(site, axis), sides):
            for side in line.sides:
                if side.room is not None:
                    moved[side.room, axis + 1 - side.facing] = side.facing * line.place
    return moved


def _reaching_doors(site: Site, choice: Choice) -> Floats:
    box = np.max([choice.box, *(site.threshold(door, NARROWEST_METRES) for door in choice.doors)], axis=0)
    lack = (NARROWEST_METRES - box - np.roll(box, 2)).clip(0)
    return np.asarray(box + lack / 2)


def _side(box: Floats, direction: int, spread: float, room: int | None) -> _Side:
    facing, across = 1 - 2 * (direction // 2), 1 - direction % 2
    return _Side(
        float(facing * box[direction]), float(spread), float(-box[across + 2]), float(box[across]), facing, room
    )


def _given_lines(site: Site, axis: int) -> list[_Line]:
    lines: dict[float, _Line] = {}
    for shape, is_inside in ((site.taken, False), (site.boundary, True)):
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape or shapely.Polygon())))
        for start, end in (pair for ring in rings for pair in pairwise(shapely.get_coordinates(ring))):
            step = end - start
            if abs(step[axis]) < 0.02 * abs(step[1 - axis]) and abs(step[1 - axis]) > 0.05:
                is_forward = (step[1] > 0 if axis == 0 else step[0] < 0) != is_inside
                box = from_bounds(np.concatenate([np.minimum(start, end), np.maximum(start, end)]))[0]
                side = _side(box, axis if is_forward else axis + 2, FIXED_SPREAD, None)
                side.place = float(start[axis])
                lines.setdefault(round(side.place, 3), _Line([])).sides.append(side)
    return list(lines.values())


def _joined(given: list[_Line], sides: list[_Side]) -> list[_Line]:
    lines = given + [_Line([side]) for side in sides]
    line_of = {id(side): line for line in lines for side in line.sides}
    every = [side for line in lines for side in line.sides]
    other_side = {id(a): b for pair in zip(sides[::2], sides[1::2], strict=True) for a, b in (pair, pair[::-1])}
    pairs = [
        (a, b, _tolerance(a, b)) for a, b in combinations(every, 2) if a.room != b.room and abs(a.place - b.place) < 1
    ]
    for first, second, tolerance in sorted(pairs, key=lambda pair: abs(pair[0].place - pair[1].place) / pair[2]):
        one, other = line_of[id(first)], line_of[id(second)]
        if one is other or (one.is_fixed and other.is_fixed) or abs(one.place - other.place) > tolerance:
            continue
        both = _Line(one.sides + other.sides)
        opposites = [(side.facing, line_of[id(other_side[id(side)])]) for side in both.sides if side.room is not None]
        place = both.place
        if all(
            line is not one and line is not other and facing * (place - line.place) > 0.8 * NARROWEST_METRES
            for facing, line in opposites
        ):
            line_of |= dict.fromkeys(map(id, both.sides), both)
    return list({id(line): line for line in line_of.values()}.values())


def _tolerance(first: _Side, second: _Side) -> float:
    apart = max(first.start, second.start) - min(first.end, second.end)
    if apart > NEIGHBOURLY_METRES:
        return SLIVER_METRES
    least, spreads, most = FACING if first.facing != second.facing and apart < -0.2 else IN_LINE
    return max(SLIVER_METRES, min(most, least + spreads * (first.spread + second.spread)))
