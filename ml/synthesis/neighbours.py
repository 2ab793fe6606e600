"""The flats next door, as they show at the edges of a plan cropped from a whole building's drawing."""

import shapely

from ml.plan.document import Floor
from ml.plan.geometry import FloorGeometry
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.homes import warp_floor

WIDEST_MARGIN = 2.2


def cut_off_neighbours(dice: Dice, home: FloorGeometry, margins: tuple[float, ...]) -> list[FloorGeometry]:
    """Mirror images of the home across its outermost walls, keeping only the walls that run off the sheet."""
    extremes = shapely.total_bounds(list(home.centre_lines.values()))
    sides = dice.choice(((0,), (2,), (0, 2), (1, 3), (0, 2, 3), (1,)))
    return [
        FloorGeometry(mirror)
        for side in sides
        if 0.2 < margins[side] < WIDEST_MARGIN
        and (mirror := _mirrored(home.floor, side, extremes[side], margins[side])).walls
    ]


def _mirrored(floor: Floor, side: int, axis: float, margin: float) -> Floor:
    is_upright = side % 2 == 0
    reach = {node.id: abs((node.x if is_upright else node.y) - axis) for node in floor.nodes}
    mirror = floor.model_copy(deep=True, update={"rooms": []})
    spans = {wall.id: sorted((reach[wall.start], reach[wall.end])) for wall in floor.walls}
    mirror.walls = [
        wall for wall in mirror.walls if spans[wall.id][0] < 0.05 and spans[wall.id][1] > 0.5 and wall.has_body
    ]
    kept = {wall.id for wall in mirror.walls}
    mirror.openings = [opening for opening in mirror.openings if opening.wall in kept]
    mirror.symbols = [symbol for symbol in mirror.symbols if abs(symbol.centre[side % 2] - axis) < margin + 0.5]
    warp_floor(
        mirror, lambda p: complex(2 * axis - p.real, p.imag) if is_upright else complex(p.real, 2 * axis - p.imag)
    )
    prefix = f"beside{side}-"
    for symbol in mirror.symbols:
        symbol.id, symbol.angle = prefix + symbol.id, -symbol.angle if is_upright else 180 - symbol.angle
    for node in mirror.nodes:
        node.id = prefix + node.id
    for wall in mirror.walls:
        wall.id, wall.start, wall.end, wall.bulge = (
            prefix + wall.id,
            prefix + wall.start,
            prefix + wall.end,
            -wall.bulge,
        )
    for opening in mirror.openings:
        opening.id, opening.wall = prefix + opening.id, prefix + opening.wall
    return mirror
