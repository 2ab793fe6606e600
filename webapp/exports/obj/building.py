"""The solids of a plan, in metres, with its storeys stacked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Opening, Plan
from ml.plan.geometry import FloorGeometry
from ml.plan.room_styles import display_name
from ml.plan.transform import at_scale
from webapp.exports.names import floor_name
from webapp.exports.obj.mesh import Layer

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
    layers: list[Layer]
    origin: tuple[float, float, float]  # added to each vertex


def solids(plan: Plan) -> Iterator[Solid]:
    """The lowest floor's surface is at height 0, and its middle at the origin."""
    level, x, z = 0.0, 0.0, 0.0
    below: FloorGeometry | None = None
    for number, floor in enumerate(plan.floors):
        geometry = FloorGeometry(at_scale(floor, 1))
        x0, y0, x1, y1 = geometry.bounds
        # Floors from different pages, or side by side on one, say nothing of how they line up: centre those.
        is_in_place = below and not floor.source and shapely.box(*below.bounds).intersects(shapely.box(x0, y0, x1, y1))
        if not is_in_place:
            x, z = -(x0 + x1) / 2, -(y0 + y1) / 2
        for name, material, layers in _storey(geometry):
            yield Solid(f"{floor_name(floor, number)} {name}", material, layers, (x, level, z))
        level += floor.ceiling_metres + SLAB
        below = geometry


def _storey(geometry: FloorGeometry) -> Iterator[tuple[str, str, list[Layer]]]:
    ceiling = geometry.floor.ceiling_metres
    head = min(HEAD, 0.9 * ceiling)
    sill = min(SILL, head / 2)
    doors = [opening for opening in geometry.floor.openings if opening.kind == "door"]
    windows = [opening for opening in geometry.floor.openings if opening.kind == "window"]

    def without(openings: list[Opening]) -> BaseGeometry:
        return geometry.solid.difference(shapely.union_all([geometry.gap(opening) for opening in openings]))

    shapes = (geometry.solid, without(doors), without(doors + windows), geometry.solid)
    heights = pairwise((-SLAB, 0, sill, head, ceiling))
    yield "walls", "wall", [Layer(shape, *span) for shape, span in zip(shapes, heights, strict=True)]
    railings = geometry.railing_body(RAILING_THICKNESS).difference(geometry.solid)
    yield "railings", "railing", [Layer(railings, 0, RAILING_HEIGHT)]
    for number, window in enumerate(windows, 1):
        pane = geometry.span(window).buffer(GLASS_THICKNESS / 2, cap_style="flat", join_style="mitre")
        yield f"window {number}", "glass", [Layer(pane, sill, head)]
    for number, shape in enumerate(geometry.rooms, 1):
        yield f"room {number} {display_name(shape.room)}", shape.room.type, [Layer(shape.outline, -SLAB, 0)]
