"""A storey's walls as one closed skin, and its railings. Those that are inferred make solids of their own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ml.plan.geometry import HAIRLINE, FloorGeometry, welded
from webapp.exports.model.finishes import is_inferred
from webapp.exports.model.fittings import Cut, sill_and_head
from webapp.exports.model.mesh import Mesh, cells_of, stack
from webapp.exports.model.solid import SLAB, Solid, parts_of, prisms

RAILING_HEIGHT = 1.1
RAILING_THICKNESS = 0.05
TILE_METRES = 16


def walls(geometry: FloorGeometry, cuts: list[Cut]) -> Iterator[Solid]:
    known, inferred = (
        _joined([body for wall, body in geometry.bodies.items() if is_inferred(geometry.walls[wall]) == wanted])
        for wanted in (False, True)
    )
    ceiling = geometry.floor.ceiling_metres
    if not known.is_empty:
        yield Solid("walls", parts_of("wall", [_pierced(known, cuts, ceiling)]))
    if not inferred.is_empty:
        # Clear of the known walls' faces, along which it would leave slivers.
        rest = inferred.difference(known.buffer(10 * HAIRLINE, join_style="mitre"))
        yield Solid("walls", parts_of("inferred_wall", [_pierced(rest, cuts, ceiling)]), is_inferred=True)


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


def _pierced(solid: BaseGeometry, cuts: list[Cut], ceiling: float) -> Mesh:
    """Whole in the slab and above the heads, open at the doors between those, and at the windows above their sills."""
    gaps = np.array([cut.gap for cut in cuts], object)
    is_door = np.array([cut.is_door for cut in cuts], bool)
    cells = cells_of([solid, *gaps])
    inner_points = shapely.point_on_surface(cells)
    shapely.prepare(solid)
    is_wall = shapely.contains(solid, inner_points)
    cells, inner_points = cells[is_wall], inner_points[is_wall]

    def is_outside(shapes: NDArray[np.object_]) -> NDArray[np.bool_]:
        return ~np.isin(np.arange(len(cells)), shapely.STRtree(shapes).query(inner_points, predicate="within")[0])

    whole = np.ones(len(cells), bool)
    filled = [whole, is_outside(gaps[is_door]), is_outside(gaps), whole]
    return stack(cells, filled, (-SLAB, 0, *sill_and_head(ceiling), ceiling))


def _joined(bodies: list[BaseGeometry]) -> BaseGeometry:
    """Tile by tile, since an edit leaves most tiles as they were."""
    tiles = defaultdict(list)
    for body, (left, top, _, _) in zip(bodies, (shapely.bounds(bodies) // TILE_METRES).tolist(), strict=True):
        tiles[left, top].append(body)
    shapes = [_tile(tuple(shapely.to_wkb(tile))) for tile in tiles.values()]
    return shapely.union_all(shapes, grid_size=HAIRLINE / 10).simplify(HAIRLINE)


@lru_cache(maxsize=256)
def _tile(bodies: tuple[bytes, ...]) -> BaseGeometry:
    return welded(list(shapely.from_wkb(bodies)))
