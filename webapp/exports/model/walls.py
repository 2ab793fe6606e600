"""A storey's walls as one closed skin, and its railings. Those that are inferred make solids of their own."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.geometry import HAIRLINE, FloorGeometry, welded
from webapp.exports.model.finishes import is_inferred
from webapp.exports.model.fittings import Cut, sill_and_head
from webapp.exports.model.mesh import Mesh, cells_of, is_watertight, stack
from webapp.exports.model.solid import SLAB, Solid, parts_of, prisms
from webapp.exports.model.tiles import Shapes, sewn, tiles

RAILING_HEIGHT = 1.1
RAILING_THICKNESS = 0.05
MOST_UNTILED = 64


def walls(geometry: FloorGeometry, cuts: list[Cut]) -> Iterator[Solid]:
    """Whole in the slab and above the heads, open at the doors between those, and at the windows above their sills."""
    bodies = [(is_inferred(geometry.walls[wall]), body) for wall, body in geometry.bodies.items()]
    known, inferred = ([body for flag, body in bodies if flag == wanted] for wanted in (False, True))
    doors, windows = ([cut.gap for cut in cuts if cut.is_door == wanted] for wanted in (True, False))
    heights = (-SLAB, 0, *sill_and_head(geometry.floor.ceiling_metres), geometry.floor.ceiling_metres)
    for material, own, others in (("wall", known, []), ("inferred_wall", inferred, known)):
        if not own:
            continue
        layers = own, others, doors, windows
        mesh = _skin(tiles(*layers), heights) if len(own) > MOST_UNTILED else None
        # A seam that passes within a hair of a corner can pinch the skin.
        if not (mesh and is_watertight(mesh)):
            mesh = _skin([(None, *(tuple(shapely.to_wkb(layer)) for layer in layers))], heights)
        yield Solid("walls", parts_of(material, [mesh]), own is inferred)


def _skin(tiled: Iterable[tuple[Any, ...]], heights: tuple[float, ...]) -> Mesh:
    pieces = [_cells(*tile) for tile in tiled]
    cells, outside_doors, outside_all = map(np.concatenate, zip(*pieces, strict=True))
    whole = np.ones(len(cells), bool)
    return stack(sewn(cells) if len(pieces) > 1 else cells, [whole, outside_doors, outside_all, whole], heights)


def railings(geometry: FloorGeometry) -> Iterator[Solid]:
    for inferred, material in ((False, "railing"), (True, "inferred_fitting")):
        kept = [wall for wall in geometry.floor.walls if wall.kind == "railing" and is_inferred(wall) == inferred]
        if kept:
            ids = {wall.id for wall in kept}
            gates = [
                geometry.span(door) for door in geometry.floor.openings if door.wall in ids and door.kind == "door"
            ]
            body = geometry.railing_body(RAILING_THICKNESS, kept)
            taken = [*geometry.bodies_near(body), *shapely.buffer(gates, RAILING_THICKNESS, cap_style="flat")]
            yield Solid("railings", prisms(material, [body.difference(welded(taken))], 0, RAILING_HEIGHT), inferred)


@lru_cache(maxsize=512)
def _cells(tile: Polygon | None, *layers: Shapes) -> tuple[NDArray[Any], NDArray[np.bool_], NDArray[np.bool_]]:
    """The walls in a tile, cut at the openings: the cells, those outside the doors, and those outside all openings."""
    own, others, doors, windows = (list(shapely.from_wkb(list(layer))) for layer in layers)
    solid = welded(own)
    if others:
        # Clear of the other walls' faces, along which it would leave slivers.
        solid = solid.difference(welded(others).buffer(10 * HAIRLINE, join_style="mitre"))
    cells = cells_of([solid, *doors, *windows, *([tile] if tile else [])])
    points = shapely.point_on_surface(cells)

    def within(shapes: list[BaseGeometry]) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(cells)), shapely.STRtree(points).query(np.array(shapes, object), "contains")[1])

    kept = within([solid]) & within([tile or solid])
    return cells[kept], ~within(doors)[kept], ~within(doors + windows)[kept]
