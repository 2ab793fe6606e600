"""Tells a wardrobe that stands in a recess from a cupboard that is a room of its own."""

import cmath
import math

import shapely

from ml.plan.document import Opening, Symbol
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.wall_edits import remove_walls, split_wall
from ml.recognition.contents import Space, fill_spaces
from ml.recognition.vectors.spaces import METRE

LARGEST_RECESS, DEEPEST_RECESS = 2.5 * METRE**2, 0.95 * METRE
SURE_FRONT = 0.75
SHORTEST_NIB = 0.15 * METRE


def open_recesses(geometry: FloorGeometry) -> None:
    """A front that is only a line, with no leaf and no sure sliding panels, is a wardrobe's."""
    floor, spaces = geometry.floor, fill_spaces(geometry, [])
    opened: set[str] = set()
    for space in filter(_is_recess, spaces):
        front = max(space.openings, key=lambda opening: opening.width)
        hosts = [other for other in spaces if front in other.openings and not _is_recess(other)]
        if hosts and front.wall not in opened and not geometry.walls[front.wall].bulge:
            opened.add(front.wall)
            floor.symbols.append(_wardrobe(next(fresh_ids("s", floor.ids())), space.outline, geometry.jambs(front)))
            floor.rooms.remove(space.room)
            _break_through(geometry, front)


def _is_recess(space: Space) -> bool:
    is_shallow = space.outline.area < LARGEST_RECESS and space.outline.buffer(-DEEPEST_RECESS / 2).is_empty
    fronts = [
        o.leaf in ("sliding", "double") and not o.swing and (o.confidence or 1) <= SURE_FRONT for o in space.openings
    ]
    return is_shallow and bool(fronts) and all(fronts) and not space.symbols


def _wardrobe(name: str, recess: shapely.Polygon, front: shapely.LineString) -> Symbol:
    start, end = (complex(*point) for point in front.coords)
    along = (end - start) / abs(end - start)
    corners = (shapely.get_coordinates(recess) @ [1, 1j] - start) / along
    low, high = complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())
    centre, size = start + (low + high) / 2 * along, high - low
    angle = math.degrees(cmath.phase(along if (low + high).imag < 0 else -along))
    place = (centre.real, centre.imag)
    return Symbol(
        id=name, type="wardrobe", centre=place, width=size.real, depth=size.imag, angle=angle, origin="recognised"
    )


def _break_through(geometry: FloorGeometry, opening: Opening) -> None:
    """Takes away the stretch of wall that the opening is in, and keeps a nib on either side if there is one."""
    floor, wall = geometry.floor, geometry.walls[opening.wall]
    first, last = (complex(*point) for point in geometry.jambs(opening).coords)
    if opening.offset + opening.width / 2 < geometry.centre_lines[wall.id].length - SHORTEST_NIB:
        split_wall(floor, wall, last)
    if opening.offset - opening.width / 2 > SHORTEST_NIB:
        wall = split_wall(floor, wall, first)
    remove_walls(floor, {wall.id})
