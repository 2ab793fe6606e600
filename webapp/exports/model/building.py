"""The solids of a plan, in metres, with its storeys stacked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, Opening, Plan, Symbol
from ml.plan.geometry import FloorGeometry, box_points
from ml.plan.opening_drawings import opening_shapes
from ml.plan.room_styles import display_name
from ml.plan.symbols import SYMBOLS, drawn_as
from ml.plan.transform import at_scale
from webapp.exports.model.mesh import Layer, Mesh, extrude, prism
from webapp.exports.names import floor_name

SLAB = 0.15
SILL = 0.9
HEAD = 2.1
RAILING_HEIGHT = 1.1
RAILING_THICKNESS = 0.05
GLASS_THICKNESS = 0.02


@dataclass(frozen=True)
class Solid:
    name: str
    material: str
    mesh: Mesh


@dataclass(frozen=True)
class Storey:
    name: str
    solids: list[Solid]
    origin: tuple[float, float, float]  # added to each vertex


def storeys(plan: Plan) -> Iterator[Storey]:
    """The lowest floor's surface is at height 0, and its datum or else its middle at the origin."""
    level, x, z = 0.0, 0.0, 0.0
    below: BaseGeometry | None = None
    for number, floor in enumerate(plan.floors):
        (x0, y0, x1, y1), solids = _built(floor.model_dump_json())
        footprint = shapely.box(x0, y0, x1, y1)
        if floor.datum:
            x, z = (-value * floor.scale.metres_per_unit for value in floor.datum)
        # Floors from different pages, or side by side on one, say nothing of how they line up: centre those.
        elif floor.source or not footprint.intersects(below):
            x, z = -(x0 + x1) / 2, -(y0 + y1) / 2
        yield Storey(floor_name(floor, number), solids, (x, level, z))
        level += floor.ceiling_metres + SLAB
        below = footprint


@lru_cache(maxsize=8)
def _built(floor_json: str) -> tuple[tuple[float, float, float, float], list[Solid]]:
    """Cached, since the editor asks for the whole building after each change to one floor."""
    geometry = FloorGeometry(at_scale(Floor.model_validate_json(floor_json), 1))
    return geometry.bounds, [solid for solid in _solids(geometry) if len(solid.mesh)]


def _solids(geometry: FloorGeometry) -> Iterator[Solid]:
    ceiling = geometry.floor.ceiling_metres
    head = min(HEAD, 0.9 * ceiling)
    sill = min(SILL, head / 2)
    doors = [opening for opening in geometry.floor.openings if opening.kind == "door"]
    windows = [opening for opening in geometry.floor.openings if opening.kind == "window"]

    def without(shape: BaseGeometry, openings: list[Opening]) -> BaseGeometry:
        return shape.difference(shapely.union_all([geometry.gap(opening) for opening in openings]))

    without_doors = without(geometry.solid, doors)
    shapes = (geometry.solid, without_doors, without(without_doors, windows), geometry.solid)
    heights = pairwise((-SLAB, 0, sill, head, ceiling))
    yield Solid("walls", "wall", extrude([Layer(shape, *span) for shape, span in zip(shapes, heights, strict=True)]))
    railings = geometry.railing_body(RAILING_THICKNESS).difference(geometry.solid)
    yield Solid("railings", "railing", prism(railings, 0, RAILING_HEIGHT))
    for number, window in enumerate(windows, 1):
        pane = geometry.span(window).buffer(GLASS_THICKNESS / 2, cap_style="flat", join_style="mitre")
        yield Solid(f"window {number}", "glass", prism(pane, sill, head))
    for number, door in enumerate(doors, 1):
        leaves = [shape for part, shape in opening_shapes(door, geometry) if part.material]
        for leaf, shape in enumerate(leaves, 1):
            yield Solid(f"door {number} leaf {leaf}", "door", prism(shape.simplify(1e-4).buffer(0), 0, head))
    for number, room in enumerate(geometry.rooms, 1):
        yield Solid(f"room {number} {display_name(room.room)}", room.room.type, prism(room.outline, -SLAB, 0))
    for number, symbol in enumerate(geometry.floor.symbols, 1):
        yield from _furniture(symbol, number)


def _furniture(symbol: Symbol, number: int) -> Iterator[Solid]:
    kind = drawn_as(symbol)
    for part, (material, unit) in enumerate(_unit_meshes(kind), 1):
        mesh = unit.copy()
        mesh[..., ::2] = box_points(symbol, unit[..., ::2])
        yield Solid(f"{kind} {number} part {part}", material, mesh)


@cache
def _unit_meshes(kind: str) -> list[tuple[str, Mesh]]:
    return [
        (part.material, prism(shapely.Polygon(part.points), *part.heights))
        for part in SYMBOLS[kind].parts
        if part.material and part.heights
    ]
