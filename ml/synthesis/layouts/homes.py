"""A finished home to draw: generated, or read from plan GeoJSON and rebuilt with other walls."""

import cmath
import json
import math
from collections.abc import Callable
from pathlib import Path

from ml.plan.arcs import arc_points, bulge_through
from ml.plan.document import Floor, Point, Scale
from ml.plan.geojson import from_geojson
from ml.plan.geometry import FloorGeometry
from ml.plan.sides import sides_of_walls
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.cells import partition
from ml.synthesis.layouts.furnishing import furnish, settle_given
from ml.synthesis.layouts.openings import OpeningPlanner, hang_doors
from ml.synthesis.layouts.outline import shape_outline
from ml.synthesis.layouts.walls import Construction, add_masonry, build_walls, floor_from_cells, open_up

Warp = Callable[[complex], complex]


def make_home(dice: Dice, construction: Construction, layout: Path | None = None) -> FloorGeometry:
    floor = _read(dice, layout) if layout else _generate(dice)
    sides = sides_of_walls(FloorGeometry(floor))
    build_walls(dice, floor, sides, construction)
    if not layout:
        open_up(dice, floor, sides)
        OpeningPlanner(dice, FloorGeometry(floor), sides).place_all()
    hang_doors(dice, floor)
    add_masonry(dice, floor, sides)
    geometry = FloorGeometry(floor)
    settle_given(dice, geometry)
    furnish(dice, geometry, construction)
    return FloorGeometry(floor)


def _generate(dice: Dice) -> Floor:
    floor = floor_from_cells(shape_outline(dice, partition(dice)))
    if len(floor.rooms) > 5 and dice.chance(0.16):
        spare = [room for room in floor.rooms if room.type not in ("living_room", "corridor", "kitchen", "balcony")]
        voids = dice.sample(spare, min(len(spare), dice.randint(1, 2)))
        floor.rooms = [room for room in floor.rooms if room not in voids]
    roominess = dice.triangular(0.92, 1.3, 1)
    warp_floor(floor, lambda p: p * roominess)
    width, depth = max(node.x for node in floor.nodes), max(node.y for node in floor.nodes)
    form = dice.pick({"upright": 82, "fan": 4, "taper": 4, "turned": 7, "bent": 3})
    if form == "fan":
        radius, lowest = dice.uniform(2.5, 12), min(node.y for node in floor.nodes)
        warp_floor(floor, lambda p: cmath.rect(radius + p.imag - lowest, -p.real / (radius + depth / 2)), bends=True)
    elif form == "taper":
        spread, lean = dice.uniform(-0.2, 0.3), dice.uniform(-0.15, 0.15)
        warp_floor(floor, lambda p: complex(p.real, p.imag * (1 + spread * p.real / width) + lean * p.real))
    elif form == "bent":
        knee, slope = dice.choice(floor.nodes).x, dice.sign() * dice.uniform(0.3, 0.8)
        warp_floor(floor, lambda p: p + 1j * slope * max(0, p.real - knee))
    elif form == "turned":
        turn = cmath.exp(1j * dice.uniform(0, math.pi / 2))
        warp_floor(floor, lambda p: p * turn)
    if dice.chance(0.5):
        warp_floor(floor, lambda p: p * 1j)
    return floor


def _read(dice: Dice, layout: Path) -> Floor:
    floor = dice.choice(from_geojson(json.loads(layout.read_bytes())).floors)
    metres = floor.scale.metres_per_unit * dice.uniform(0.95, 1.15)
    warp_floor(floor, lambda p: p * metres)
    for opening in floor.openings:
        opening.offset, opening.width = opening.offset * metres, opening.width * metres
    for symbol in floor.symbols:
        symbol.width, symbol.depth = symbol.width * metres, symbol.depth * metres
    floor.scale, floor.labels, floor.dimensions = Scale(metres_per_unit=1, source="manual"), [], []
    return floor


def warp_floor(floor: Floor, warp: Warp, bends: bool = False) -> None:
    """Moves nodes, room anchors and symbols; with `bends`, straight walls curve to follow the warp."""

    def move(point: Point) -> Point:
        moved = warp(complex(*point))
        return moved.real, moved.imag

    places = {node.id: (node.x, node.y) for node in floor.nodes}
    for wall in floor.walls if bends else ():
        start, end = places[wall.start], places[wall.end]
        points = arc_points(start, end, wall.bulge)
        middle = points[len(points) // 2] if len(points) > 2 else ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        wall.bulge = round(bulge_through(move(start), move(middle), move(end)), 4)
    for node in floor.nodes:
        node.x, node.y = move((node.x, node.y))
    for room in floor.rooms:
        room.anchor = move(room.anchor)
    for symbol in floor.symbols:
        symbol.centre = move(symbol.centre)
