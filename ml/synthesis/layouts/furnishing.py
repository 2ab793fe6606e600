"""Stands furniture and fixtures against the walls of each room, clear of its doors."""

import cmath
import math
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, RoomType, Symbol
from ml.plan.geometry import FloorGeometry, RoomShape, box_outline
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.walls import Construction, add_loose_wall

# Smallest and largest width, then depth, in metres.
SIZES = {
    "bed": (0.95, 2.1, 1.85, 2.2), "sofa": (1.4, 2.9, 0.72, 1.0), "armchair": (0.7, 0.9, 0.7, 0.9),
    "dining_table": (1.2, 2.5, 1.2, 1.8), "coffee_table": (0.6, 1.2, 0.5, 0.7), "desk": (1.0, 1.6, 0.9, 1.1),
    "cabinet": (0.4, 1.8, 0.35, 0.5), "wardrobe": (0.6, 2.6, 0.55, 0.62), "rug": (1.6, 2.6, 1.3, 2.0),
    "plant": (0.4, 0.7, 0.4, 0.7), "toilet": (0.35, 0.5, 0.52, 0.78), "bathtub": (1.15, 1.85, 0.62, 0.9),
    "shower": (0.75, 1.1, 0.75, 0.9), "basin": (0.42, 1.1, 0.33, 0.55), "appliance": (0.58, 0.65, 0.58, 0.65),
    "counter": (1.5, 4.0, 0.58, 0.63), "island": (1.2, 2.2, 0.6, 1.0), "stairs": (1.8, 3.4, 0.8, 1.05),
    "turning_stairs": (1.6, 2.5, 1.5, 2.0), "car": (1.7, 1.9, 4.0, 4.6), "bench": (1.2, 2.4, 0.6, 1.1),
    "fireplace": (0.7, 1.3, 0.3, 0.7), "boiler": (0.4, 0.55, 0.4, 0.55),
}  # fmt: skip
FIXTURES: dict[RoomType, dict[str, float]] = {
    "bathroom": {"bathtub": 0.6, "toilet": 0.85, "basin": 0.9, "shower": 0.55, "appliance": 0.2},
    "washroom": {"basin": 1, "appliance": 0.8, "cabinet": 0.3},
    "toilet": {"toilet": 1, "basin": 0.6},
    "kitchen": {"counter": 1, "appliance": 0.7, "island": 0.2},
    "utility": {"counter": 0.3, "appliance": 0.8, "boiler": 0.5},
    "stairs": {"turning_stairs": 0.7, "stairs": 1},
    "corridor": {"stairs": 0.3, "turning_stairs": 0.15, "wardrobe": 0.3},
    "living_room": {"counter": 0.4, "stairs": 0.1, "turning_stairs": 0.07, "fireplace": 0.2, "island": 0.1},
    "bedroom": {"wardrobe": 0.35},
    "closet": {"appliance": 0.12, "wardrobe": 0.15, "boiler": 0.12},
    "other": {"bench": 0.85, "boiler": 0.6},
}
FURNITURE: dict[RoomType, dict[str, float]] = {
    "living_room": {"rug": 0.15, "sofa": 1, "dining_table": 0.6, "coffee_table": 0.2, "armchair": 0.6, "cabinet": 0.7,
                    "plant": 0.4},
    "dining_room": {"dining_table": 1, "cabinet": 0.5, "plant": 0.3},
    "kitchen": {"dining_table": 0.5},
    "bedroom": {"bed": 1, "wardrobe": 0.5, "cabinet": 0.6, "desk": 0.3, "armchair": 0.2},
    "study": {"desk": 1, "cabinet": 0.8, "armchair": 0.4},
    "balcony": {"dining_table": 0.3, "armchair": 0.3, "plant": 0.4},
    "garage": {"car": 0.8, "cabinet": 0.3},
}  # fmt: skip
IN_A_RECESS = {"shower": 0.5, "bathtub": 0.15, "appliance": 0.15, "counter": 0.15, "stairs": 0.25, "wardrobe": 0.1}
FREE_STANDING = {"dining_table", "coffee_table", "rug", "island", "car"}


def settle_given(dice: Dice, geometry: FloorGeometry) -> None:
    """A layout's fixtures are bare boxes: each is turned to back on to a wall, and its "cooker" is a whole worktop."""
    for symbol in list(geometry.floor.symbols):
        options = []
        for quarter in range(4):
            width, depth = (symbol.depth, symbol.width) if quarter % 2 else (symbol.width, symbol.depth)
            back = complex(*symbol.centre) - 0.5j * depth * 1j**quarter
            is_misshapen = (width > depth) == (symbol.type == "toilet")
            options.append(
                (is_misshapen + geometry.solid.distance(shapely.Point(back.real, back.imag)), quarter, width, depth)
            )
        _, quarter, symbol.width, symbol.depth = min(options)
        symbol.angle += 90 * quarter
        if symbol.type == "toilet":
            symbol.width = min(symbol.width, 0.68 * symbol.depth)
        elif symbol.type == "cooker" and symbol.width > 1:
            symbol.type = "counter"
            _fit_out(dice, geometry.floor, symbol, ["cooker", "basin"])


def furnish(dice: Dice, geometry: FloorGeometry, construction: Construction) -> None:
    floor, with_furniture, with_fixtures = geometry.floor, construction.has_furniture, construction.has_fixtures
    doors = [geometry.jambs(door).buffer(0.6, cap_style="flat") for door in floor.openings if door.kind == "door"]
    for shape in geometry.rooms:
        given = [outline for symbol in floor.symbols if shape.outline.intersects(outline := box_outline(symbol))]
        taken: list[BaseGeometry] = [*given, *(door for door in doors if door.intersects(shape.outline))]
        fixtures = FIXTURES.get(shape.room.type, {}) if with_fixtures and not given else {}
        wanted = [*fixtures.items(), *(FURNITURE.get(shape.room.type, {}) if with_furniture else {}).items()]
        if construction.has_fitted_units and shape.room.type not in ("balcony", "stairs"):
            wanted += [("wardrobe", 0.6), ("wardrobe", 0.25), ("appliance", 0.3), ("appliance", 0.15)]
        for kind, probability in wanted:
            symbol = _place(dice, floor, shape, kind, taken) if dice.chance(probability) else None
            if symbol and kind == "counter":
                _fit_out(dice, floor, symbol, ["cooker", "basin"])
                for _ in range(dice.randrange(3)):
                    _place(dice, floor, shape, kind, taken, beside=symbol)
            elif symbol and kind == "sofa":
                _lay_before(dice, floor, shape, symbol, taken)
            if symbol and dice.chance(IN_A_RECESS.get(kind, 0)):
                _wall_in(floor, shape, symbol, construction.inner_wall, taken)


def _lay_before(dice: Dice, floor: Floor, shape: RoomShape, sofa: Symbol, taken: list[BaseGeometry]) -> None:
    for kind, width, depth, gap in (("rug", dice.uniform(0.9, 1.3), 2, -0.4), ("coffee_table", 0.5, 0.65, 0.35)):
        centre = complex(*sofa.centre) + cmath.rect(sofa.depth / 2 + gap + depth / 2, math.radians(sofa.angle + 90))
        changes = {"id": f"s{len(floor.symbols)}", "type": kind, "centre": (centre.real, centre.imag)}
        symbol = sofa.model_copy(update=changes | {"width": sofa.width * width, "depth": depth})
        outline = box_outline(symbol)
        is_clear = kind == "rug" or not shapely.intersects(outline, taken).any()
        if dice.chance(0.65) and is_clear and shape.outline.contains(outline):
            floor.symbols.append(symbol)
            taken += [outline] * (kind != "rug")


def _wall_in(floor: Floor, shape: RoomShape, symbol: Symbol, thickness: float, taken: list[BaseGeometry]) -> None:
    """Short walls at its sides make a recess, which is still part of the room."""
    along = cmath.rect(1, math.radians(symbol.angle))
    for side in (-1, 1):
        middle = complex(*symbol.centre) + along * side * (symbol.width + thickness + 0.01) / 2
        start, end = (middle + along * 0.5j * symbol.depth * way for way in (-1, 1))
        body = shapely.LineString([(z.real, z.imag) for z in (start, end)]).buffer(thickness / 2, cap_style="flat")
        if shape.outline.contains(body.centroid) and not shapely.intersects(body, taken).any():
            add_loose_wall(floor, start, end, thickness)
            taken.append(body)


def _place(
    dice: Dice, floor: Floor, shape: RoomShape, kind: str, taken: list[BaseGeometry], beside: Symbol | None = None
) -> Symbol | None:
    corners = [complex(*xy) for xy in shapely.orient_polygons(shape.outline).exterior.coords]
    faces = list(pairwise(corners))
    if beside:
        faces = sorted(faces, key=lambda face: abs(sum(face) / 2 - complex(*beside.centre)))[:3]
    room = shape.outline.buffer(0.02, join_style="mitre")
    narrowest, widest, shallowest, deepest = SIZES[kind]
    for start, end in dice.choices(faces, [abs(b - a) for a, b in faces], k=10):
        length = abs(end - start)
        width, depth = min(dice.uniform(narrowest, widest), length), dice.uniform(shallowest, deepest)
        if kind in ("bathtub", "shower", "bench", "wardrobe") and length < widest * 1.35:
            width = length
        if width < narrowest * 0.85:
            continue
        is_free = kind in FREE_STANDING or (kind in ("sofa", "armchair") and dice.chance(0.3))
        place = dice.uniform(0.2, 0.8) if is_free or kind in ("bed", "sofa") else dice.choice((0, 1, dice.random()))
        along = (end - start) / length
        centre = start + along * complex(
            width / 2 + (length - width) * place, depth / 2 + is_free * dice.uniform(0.3, 1.4)
        )
        angle = math.degrees(cmath.phase(along))
        symbol = Symbol(
            id=f"s{len(floor.symbols)}",
            type=kind,
            centre=(centre.real, centre.imag),
            width=width,
            depth=depth,
            angle=angle,
        )
        outline = box_outline(symbol)
        in_the_way = [other for other in taken if not (beside and other.equals(box_outline(beside)))]
        if room.contains(outline) and not shapely.intersects(outline.buffer(-0.01), in_the_way).any():
            floor.symbols.insert(0 if beside else len(floor.symbols), symbol)
            if kind != "rug":
                taken.append(outline)
            return symbol
    return None


def _fit_out(dice: Dice, floor: Floor, counter: Symbol, kinds: list[str]) -> None:
    along = cmath.rect(dice.sign() * max(counter.width / 2 - 0.4, 0.3), math.radians(counter.angle))
    for kind, side in zip(kinds, (-1, 1), strict=True):
        centre = complex(*counter.centre) + along * side * dice.uniform(0.7, 1)
        changes = {"id": f"fitted{len(floor.symbols)}", "type": kind, "centre": (centre.real, centre.imag)}
        size = {"width": min(dice.uniform(0.52, 0.85), counter.width * 0.4), "depth": dice.uniform(0.42, 0.62)}
        floor.symbols.append(counter.model_copy(update=changes | size))
