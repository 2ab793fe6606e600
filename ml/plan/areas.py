"""Areas in square metres, and the rules that they are totalled by."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Literal

import numpy as np
import shapely
from shapely import Polygon

from ml.plan.document import Room, RoomType
from ml.plan.geometry import GRID, FloorGeometry

NOT_LIVING_SPACE: frozenset[RoomType] = frozenset({"balcony", "garage"})
# A roomless hole up to this size is a column or a duct, and part of the gross area. A larger one is a courtyard.
MAX_DUCT_SQUARE_METRES = 2
RECTANGLE_FILL = 0.97

RoomTotal = Literal["net", "balconies", "garages", "inferred"]


@dataclass(frozen=True)
class Totals:
    net: float = 0
    gross_internal: float = 0
    gross_external: float = 0
    balconies: float = 0
    garages: float = 0
    inferred: float = 0


@dataclass(frozen=True)
class RoomSize:
    """The box round a room, square to its longest wall, in the units of its outline."""

    width: float
    depth: float
    is_rectangle: bool


def room_areas(geometry: FloorGeometry) -> dict[str, float]:
    """To the inner wall faces, by room id."""
    square_metres_per_unit = geometry.floor.scale.metres_per_unit**2
    return {shape.room.id: shape.outline.area * square_metres_per_unit for shape in geometry.rooms}


def total_of(room: Room) -> RoomTotal:
    """The one total of room areas that a room counts towards."""
    if room.origin == "inferred":
        return "inferred"
    return "balconies" if room.type == "balcony" else "garages" if room.type == "garage" else "net"


def net_area(geometry: FloorGeometry) -> float:
    """The sum of a floor's rooms, without its balconies, garages and inferred rooms."""
    return _room_sum(geometry, "net")


def totals(geometry: FloorGeometry) -> Totals:
    """The gross areas are those of the net area's rooms, with the walls between them, then with those round them."""
    square_metres_per_unit = geometry.floor.scale.metres_per_unit**2
    footprint = _footprint(geometry, MAX_DUCT_SQUARE_METRES / square_metres_per_unit)
    edge = footprint.boundary
    shapely.prepare(edge)
    lines = np.array([geometry.centre_lines[wall] for wall in geometry.bodies], dtype=object)
    is_outer = shapely.dwithin(edge, shapely.line_interpolate_point(lines, 0.5, normalized=True), GRID)
    outer_walls = shapely.union_all(np.array(list(geometry.bodies.values()), dtype=object)[is_outer], grid_size=GRID)
    inside = footprint.difference(outer_walls, grid_size=GRID)
    return Totals(
        net=net_area(geometry),
        gross_internal=inside.area * square_metres_per_unit,
        gross_external=(inside.area + outer_walls.area) * square_metres_per_unit,
        balconies=_room_sum(geometry, "balconies"),
        garages=_room_sum(geometry, "garages"),
        inferred=_room_sum(geometry, "inferred"),
    )


def added(parts: Iterable[Totals]) -> Totals:
    parts = list(parts)
    return Totals(*(sum(getattr(part, field.name) for part in parts) for field in fields(Totals)))


def room_size(outline: Polygon) -> RoomSize:
    """The width is the side that runs more nearly across the page."""
    corners = shapely.get_coordinates(outline.exterior) @ (1, 1j)
    sides = np.diff(corners)
    # Among the longest sides, the one that gives the tightest box: the longest of all may be a slanted one.
    turns = [math.remainder(turn, math.pi / 2) for turn in np.angle(sides[np.argsort(-abs(sides))[:3]])]
    upright = corners * np.exp(-1j * np.array(turns))[:, None]
    widths, depths = np.ptp(upright.real, axis=1), np.ptp(upright.imag, axis=1)
    best = np.argmin(widths * depths)
    width, depth = float(widths[best]), float(depths[best])
    return RoomSize(width, depth, Polygon(outline.exterior).area >= RECTANGLE_FILL * width * depth)


def _room_sum(geometry: FloorGeometry, total: RoomTotal) -> float:
    areas = room_areas(geometry)
    return sum(areas[shape.room.id] for shape in geometry.rooms if total_of(shape.room) == total)


def _footprint(geometry: FloorGeometry, largest_duct: float) -> shapely.MultiPolygon:
    """The net area's rooms as one shape, to the centre lines of their walls."""
    apart = shapely.MultiPoint([shape.room.anchor for shape in geometry.rooms if total_of(shape.room) != "net"])
    faces = shapely.union_all([shape.face for shape in geometry.rooms if total_of(shape.room) == "net"])

    def stays_open(hole: Polygon) -> bool:
        return hole.area > largest_duct or hole.intersects(apart)

    return shapely.MultiPolygon(
        [
            Polygon(part.exterior, [ring for ring in part.interiors if stays_open(Polygon(ring))])
            for part in shapely.get_parts(faces)
        ]
    )
