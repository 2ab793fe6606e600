"""Partitions a rectangle into the rooms of a flat or house, to the walls' centre lines."""

from dataclasses import dataclass

import shapely
from shapely import Polygon

from ml.plan.document import RoomType
from ml.synthesis.dice import Dice

Bounds = tuple[float, float, float, float]


@dataclass
class Cell:
    shape: Polygon
    type: RoomType


def partition(dice: Dice) -> list[Cell]:
    area = dice.log_uniform(20, 140)
    width = round((area * dice.log_uniform(0.9, 2.3)) ** 0.5, 1)
    depth = round(area / width, 1)
    halls, blocks = _lay_hall(dice, width, depth)
    boxes = sorted((shapely.box(*leaf) for block in blocks for leaf in _subdivide(dice, block)), key=lambda b: -b.area)
    cells = [Cell(box, _use_of(dice, box) if rank else "living_room") for rank, box in enumerate(boxes)]
    essentials: tuple[RoomType, ...] = ("bathroom", "kitchen", "bedroom")
    spare = [cell for cell in reversed(cells[1:]) if cell.shape.area > 2.6]
    for use, cell in zip(essentials, spare, strict=False):
        if dice.chance(0.85) and all(other.type != use for other in cells):
            cell.type = use
    cells += [Cell(shapely.box(*hall), "corridor") for hall in halls]
    for cell in list(cells):
        if cell.shape.area > 7 and cell.type != "garage" and dice.chance(0.55):
            cells += _carve(dice, cell)
    return cells


def _lay_hall(dice: Dice, width: float, depth: float) -> tuple[list[Bounds], list[Bounds]]:
    """A hall along the home's length or across it, and the blocks left around it."""
    if dice.chance(0.25) or depth < 5.5:
        return [], [(0, 0, width, depth)]
    is_across = dice.chance(0.35)
    if is_across:
        width, depth = depth, width
    near = round(dice.uniform(1.7, depth - 3.4), 1)
    far = near + round(dice.uniform(1.0, 1.7), 1)
    first = round(dice.uniform(2.2, 3.6), 1) if width > 9.5 and dice.chance(0.5) else 0
    last = round(max(first + 2, width - dice.uniform(2.8, 4.8)), 1)
    parts = [(first, near, last, far), (first, 0, last, near), (first, far, last, depth), (last, 0, width, depth)]
    if first:
        parts.append((0, 0, first, depth))
    if is_across:
        parts = [(y0, x0, y1, x1) for x0, y0, x1, y1 in parts]
    return parts[:1], parts[1:]


def _subdivide(dice: Dice, bounds: Bounds) -> list[Bounds]:
    x0, y0, x1, y1 = bounds
    long, short = max(x1 - x0, y1 - y0), min(x1 - x0, y1 - y0)
    is_room_sized = long * short < dice.log_uniform(4, 36) and long < 2.6 * short + 0.6
    if long < 2.5 or is_room_sized:
        return [bounds]
    cut = round(min(max(long * dice.uniform(0.25, 0.75), 1.1), long - 1.1), 1)
    if x1 - x0 >= y1 - y0:
        return _subdivide(dice, (x0, y0, x0 + cut, y1)) + _subdivide(dice, (x0 + cut, y0, x1, y1))
    return _subdivide(dice, (x0, y0, x1, y0 + cut)) + _subdivide(dice, (x0, y0 + cut, x1, y1))


def _use_of(dice: Dice, box: Polygon) -> RoomType:
    x0, y0, x1, y1 = box.bounds
    uses: dict[RoomType, float]
    if box.area < 2.6:
        uses = {"toilet": 3, "closet": 4, "utility": 1, "corridor": 1}
    elif min(x1 - x0, y1 - y0) < 1.5:
        uses = {"corridor": 3, "closet": 2, "bathroom": 2, "stairs": 2, "toilet": 1}
    elif box.area < 7:
        uses = {"bathroom": 6, "washroom": 1, "kitchen": 2.5, "corridor": 2, "closet": 1.5, "utility": 1, "stairs": 1,
                "other": 1.2}  # fmt: skip
    elif box.area < 15:
        uses = {"bedroom": 7, "kitchen": 3, "study": 0.7, "dining_room": 1, "bathroom": 1, "corridor": 1,
                "japanese_room": 0.3}  # fmt: skip
    else:
        uses = {"bedroom": 5, "kitchen": 2, "dining_room": 1.5, "living_room": 1, "garage": 1.2}
    return dice.pick(uses)


def _carve(dice: Dice, cell: Cell) -> list[Cell]:
    """Takes a row of cupboards or a small bathroom out of one corner of a rectangular cell."""
    x0, y0, x1, y1 = cell.shape.bounds
    is_along_y = dice.chance(0.5)
    if is_along_y:
        x0, y0, x1, y1 = y0, x0, y1, x1
    is_deep = min(x1 - x0, y1 - y0) > 3.3 and dice.chance(0.35)
    reach = round(dice.uniform(1.2, 1.9) if is_deep else dice.uniform(0.36, 0.8), 2)
    length = round(dice.uniform(1.3, 2.2) if is_deep else dice.uniform(0.7, x1 - x0 + 0.6), 2)
    if length > x1 - x0 - 0.8:
        length = x1 - x0
    left = dice.choice((x0, x1 - length))
    top = dice.choice((y0, y1 - reach))
    count = 1 if is_deep else max(1, round(length / dice.log_uniform(0.6, 3)))
    carved = []
    for index in range(count):
        a, b = left + length * index / count, left + length * (index + 1) / count
        box = shapely.box(top, a, top + reach, b) if is_along_y else shapely.box(a, top, b, top + reach)
        cell.shape = largest_part(shapely.difference(cell.shape, box, grid_size=0.001))
        carved.append(Cell(box, "bathroom" if is_deep and dice.chance(0.6) else "closet"))
    return carved


def largest_part(shape: shapely.Geometry) -> Polygon:
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, Polygon)]
    return max(parts, key=lambda part: part.area, default=Polygon())
