"""Doors, windows and furniture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, Node, Opening, Point, Scale, Wall
from ml.plan.geometry import FloorGeometry
from ml.plan.opening_drawings import opening_shapes
from ml.plan.symbols import SYMBOLS, drawn_as
from webapp.exports.model.finishes import is_inferred
from webapp.exports.model.solid import Parts, Solid, prisms

SILL = 0.9
HEAD = 2.1
GLASS_THICKNESS = 0.02
THRESHOLD = 0.01


@dataclass(frozen=True)
class Cut:
    """What an opening takes out of its wall, and what it puts there."""

    gap: BaseGeometry
    is_door: bool
    solid: Solid


def sill_and_head(ceiling: float) -> tuple[float, float]:
    head = min(HEAD, 0.9 * ceiling)
    return min(SILL, head / 2), head


def openings(geometry: FloorGeometry) -> Iterator[Cut]:
    floor = geometry.floor
    places = {node.id: (node.x, node.y) for node in floor.nodes}
    counts: Counter[str] = Counter()
    for opening in floor.openings:
        wall = geometry.walls[opening.wall]
        ends = places[wall.start], places[wall.end]
        gap, parts = _fitted(opening.model_dump_json(), ends, wall.bulge, wall.thickness, floor.ceiling_metres)
        counts[opening.kind] += 1
        solid = Solid(f"{opening.kind} {counts[opening.kind]}", parts, is_inferred(opening))
        yield Cut(gap, opening.kind == "door", solid)


def furniture(floor: Floor) -> Iterator[Solid]:
    for number, symbol in enumerate(floor.symbols, 1):
        kind = drawn_as(symbol)
        yield Solid(f"{kind} {number}", _unit_parts(kind, is_inferred(symbol)), is_inferred(symbol), symbol)


@lru_cache(maxsize=2048)
def _fitted(
    opening_json: str, ends: tuple[Point, Point], bulge: float, thickness: float, ceiling: float
) -> tuple[BaseGeometry, Parts]:
    """Cached, since an edit leaves most openings as they were. So it is built on a floor that has only its wall."""
    opening = Opening.model_validate_json(opening_json)
    nodes = [Node(id=name, x=x, y=y) for name, (x, y) in zip(("start", "end"), ends, strict=True)]
    wall = Wall(id="wall", start="start", end="end", thickness=thickness, bulge=bulge)
    opening.wall = wall.id
    geometry = FloorGeometry(Floor(id="", scale=Scale(metres_per_unit=1, source="manual"), nodes=nodes, walls=[wall]))
    gap, (sill, head) = geometry.gap(opening), sill_and_head(ceiling)
    if opening.kind == "window":
        pane = geometry.span(opening).buffer(GLASS_THICKNESS / 2, cap_style="flat", join_style="mitre")
        return gap, prisms("inferred_fitting" if is_inferred(opening) else "glass", [pane], sill, head)
    leaves = [shape.simplify(1e-4).buffer(0) for part, shape in opening_shapes(opening, geometry) if part.material]
    if not is_inferred(opening):
        return gap, prisms("door", leaves, 0, head)
    # A doorway has no leaf to show that it is inferred, so it gets a threshold.
    return gap, prisms("inferred_fitting", leaves or [gap], 0, head if leaves else THRESHOLD)


@cache
def _unit_parts(kind: str, inferred: bool) -> Parts:
    return tuple(
        built
        for part in SYMBOLS[kind].parts
        if part.material and part.heights
        for built in prisms(
            "inferred_fitting" if inferred else part.material, [shapely.Polygon(part.points)], *part.heights
        )
    )
