"""Puts walls on the borders of cells, and gives any floor's walls the thicknesses of a real building."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import shapely

from ml.plan.arcs import bulge_through
from ml.plan.document import Floor, Node, Room, Scale, Wall
from ml.plan.geometry import RoomShape
from ml.plan.graph import WallLine, build_graph
from ml.plan.rooms import label_point
from ml.plan.sides import Sides
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.cells import Cell

OPEN_PLAN = {"living_room", "kitchen", "dining_room", "corridor", "stairs"}
FACET_TURN = 0.12


@dataclass(frozen=True)
class Construction:
    outer_wall: float
    inner_wall: float
    cupboard_wall: float
    has_furniture: bool
    has_fixtures: bool
    has_fitted_units: bool


def floor_from_cells(cells: list[Cell]) -> Floor:
    borders = shapely.line_merge(shapely.union_all([cell.shape.boundary for cell in cells], grid_size=0.01))
    lines = [line for chain in shapely.get_parts(borders) for line in _runs(chain)]
    nodes, walls = build_graph(lines, "user")
    rooms = [Room(id=f"r{number}", type=cell.type, anchor=label_point(cell.shape)) for number, cell in enumerate(cells)]
    return Floor(id="f1", scale=Scale(metres_per_unit=1, source="manual"), nodes=nodes, walls=walls, rooms=rooms)


def _runs(chain: shapely.LineString) -> Iterator[WallLine]:
    """A border's straight stretches, and its runs of small facets as arcs."""
    points = [(x, y) for x, y in chain.simplify(0.011).coords]
    steps = [complex(*b) - complex(*a) for a, b in pairwise(points)]
    first = 0
    for index, step in enumerate(steps):
        following = steps[index + 1] if index + 1 < len(steps) else None
        is_facet = following and abs(cmath.phase(following / step)) < 3 * FACET_TURN and abs(following) < 1.1
        if is_facet and abs(step) < 1.1 and index - first < 12:
            continue
        run = points[first : index + 2]
        bulge = bulge_through(run[0], run[len(run) // 2], run[-1]) if len(run) > 2 else 0
        yield WallLine(run[0], run[-1], 0.1, bulge=bulge)
        first = index + 1


def is_cupboard(shape: RoomShape) -> bool:
    return shape.room.type == "closet" and shape.face.buffer(-0.5).is_empty


def build_walls(dice: Dice, floor: Floor, sides: Sides, construction: Construction) -> None:
    """Sets each wall's kind and thickness."""
    outer, inner = construction.outer_wall, construction.inner_wall
    places = {node.id: node for node in floor.nodes}
    bearing_share, uneven_share = dice.choice((0, 0.15, 0.35)), dice.choice((0, 0.3))
    has_parapets, salt = dice.chance(0.15), dice.random()
    for wall in floor.walls:
        start, end = places[wall.start], places[wall.end]
        # Walls on one line draw the same luck, so that they agree.
        line = f"x{start.x:.1f}" if abs(start.x - end.x) < 0.02 else f"y{start.y:.1f}"
        luck = Dice(f"{salt}{line}")
        types = [side.room.type for side in sides[wall.id] if side]
        indoors = [use for use in types if use != "balcony"]
        if wall.kind == "divider":
            continue
        if types and not indoors:
            is_solid = has_parapets or luck.chance(0.12)
            wall.kind, wall.thickness = ("solid", inner * 1.2) if is_solid else ("railing", dice.uniform(0.06, 0.07))
        elif len(indoors) < 2:
            wall.kind, wall.thickness = (
                "load_bearing",
                outer * (luck.uniform(0.55, 1.5) if luck.chance(uneven_share) else 1),
            )
        elif any(side and is_cupboard(side) for side in sides[wall.id]) and luck.chance(0.75):
            wall.kind, wall.thickness = "solid", construction.cupboard_wall
        elif luck.chance(bearing_share):
            wall.kind, wall.thickness = "load_bearing", max(inner, outer * luck.uniform(0.55, 1))
        else:
            wall.kind, wall.thickness = "solid", inner


def open_up(dice: Dice, floor: Floor, sides: Sides) -> None:
    """Replaces walls between living spaces with dividers, some of them keeping a stub."""
    openness, salt = dice.choice((0.15, 0.5, 0.9)), dice.random()
    places = {node.id: complex(node.x, node.y) for node in floor.nodes}
    for wall in list(floor.walls):
        left, right = sides[wall.id]
        if not (left and right and {left.room.type, right.room.type} <= OPEN_PLAN):
            continue
        is_one_hall = {left.room.type, right.room.type} <= {"corridor", "stairs"}
        if not Dice(f"{salt}{sorted((left.room.id, right.room.id))}").chance(0.85 if is_one_hall else openness):
            continue
        start, end = places[wall.start], places[wall.end]
        length = abs(end - start)
        spare = length - 1.7
        for near, far, root, heading in (("start", "end", start, end - start), ("end", "start", end, start - end)):
            if spare > 0.3 and not wall.bulge and dice.chance(0.45):
                reach = dice.log_uniform(0.25, spare)
                tip, name, spare = root + heading * reach / length, f"{wall.id}-{near}", spare - reach
                floor.nodes.append(Node(id=name, x=tip.real, y=tip.imag))
                floor.walls.append(wall.model_copy(update={"id": f"{name}-stub", far: name}))
                setattr(wall, near, name)
        wall.kind, wall.thickness = "divider", 0


def add_loose_wall(floor: Floor, start: complex, end: complex, thickness: float) -> None:
    name = f"m{len(floor.walls)}"
    floor.nodes += [Node(id=name + tag, x=p.real, y=p.imag) for tag, p in (("a", start), ("b", end))]
    floor.walls.append(Wall(id=name, start=name + "a", end=name + "b", thickness=thickness))


def add_masonry(dice: Dice, floor: Floor, sides: Sides) -> None:
    """Chimney breasts, piers, ducts, columns and screens: walls that bound no room of their own."""
    places = {node.id: complex(node.x, node.y) for node in floor.nodes}
    pierced = {opening.wall for opening in floor.openings}
    blank = [w for w in floor.walls if w.has_body and not w.bulge and w.id not in pierced and w.id in sides]
    for wall in dice.sample(blank, min(len(blank), dice.pick({0: 3, 1: 2, 3: 3, 6: 1}))):
        start, end = places[wall.start], places[wall.end]
        length, side = abs(end - start), dice.randrange(2)
        room = sides[wall.id][side]
        if length < 1.5 or not room or room.face.area < 4:
            continue
        along = (end - start) / length
        inward = along * (1j if side else -1j)
        width, depth, place = dice.choice((
            (dice.uniform(0.9, 1.5), dice.uniform(0.2, 0.45), dice.uniform(0.3, 0.7)),
            (dice.uniform(0.3, 0.9), dice.uniform(0.15, 0.7), dice.randrange(2)),
            (dice.uniform(0.3, 1.4), dice.uniform(0.2, 1.2 if room.face.area > 12 else 0.5), dice.randrange(2)),
            (dice.uniform(0.07, 0.13), dice.uniform(0.4, 1.1), dice.uniform(0.3, 0.7)),
        ))  # fmt: skip
        foot = start + along * (width / 2 + (length - width) * place)
        add_loose_wall(floor, foot, foot + inward * (wall.thickness / 2 + depth), width)
        if room.face.area > 16 and dice.chance(0.15):
            size = dice.uniform(0.22, 0.45)
            add_loose_wall(floor, foot + inward * 1.8, foot + inward * (1.8 + size), size)
