"""Turns single features into elements of the document."""

import math
from collections.abc import Iterator
from itertools import compress
from typing import Any, get_args

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.ops import substring

from ml.plan.document import Dimension, DoorType, Hinge, Label, LabelType, Opening, Room, RoomType, Symbol
from ml.plan.geojson.schema import Feature
from ml.plan.geometry import FloorGeometry
from ml.plan.rooms import label_point
from ml.plan.transform import OTHER_SIDE

OTHER_END: dict[Hinge | None, Hinge] = {"start": "end", "end": "start"}
# With less than this share of its length on a wall, an opening runs across it and not along it.
MIN_SHARE_ON_WALL = 0.1
MIN_OVERHANG_METRES = 0.3
MAX_METRES_FROM_WALL = 0.6


def openings(feature: Feature, geometry: FloorGeometry, new_ids: Iterator[str]) -> list[Opening]:
    """An opening sits on one wall, so one that runs well past a junction goes on as another."""
    found = list(_pieces(feature, geometry, set()))
    if not found:
        raise feature.error("does not lie along a wall")
    for piece in found[1:]:
        piece.id, piece.hinge = next(new_ids), None
    return found


def _pieces(feature: Feature, geometry: FloorGeometry, used: set[str]) -> Iterator[Opening]:
    wall, line = _wall_under(feature, geometry), LineString(feature.line_ends())
    if wall is None or wall in used:
        return
    used.add(wall)
    first, last = _stations(geometry.centre_lines[wall], line)
    is_reversed, is_door = last < first, feature.kind == "door"
    piece = Opening(
        wall=wall,
        kind="door" if is_door else "window",
        offset=(first + last) / 2,
        width=abs(last - first),
        door_type=_known(feature.type, DoorType, "standard") if is_door else None,
        leaf=feature.leaf,
        hinge=OTHER_END.get(feature.hinge) if is_reversed else feature.hinge,
        swing=OTHER_SIDE.get(feature.swing) if is_reversed else feature.swing,
        **feature.element(),
    )
    yield piece
    low, high = sorted(_stations(line, geometry.jambs(piece)))
    for rest in (substring(line, 0, low), substring(line, high, line.length)):
        if rest.length * geometry.floor.scale.metres_per_unit > MIN_OVERHANG_METRES:
            yield from _pieces(feature.model_copy(update={"shape": rest}), geometry, used)


def room(feature: Feature) -> Room:
    assert isinstance(feature.shape, Polygon)
    anchor = feature.anchor
    if anchor is None or not feature.shape.contains(shapely.Point(anchor)):
        anchor = label_point(feature.shape)
    room_type = _known(feature.type, RoomType, "other")
    # A type that we do not know still says what the room is.
    name = feature.name or (feature.type if feature.type and feature.type != room_type else "")
    return Room(anchor=anchor, type=room_type, name=name, **feature.element())


def symbol(feature: Feature) -> Symbol:
    return Symbol(type=feature.type or "other", **_box(feature))


def label(feature: Feature) -> Label:
    return Label(text=feature.text, type=_known(feature.type, LabelType, "other"), **_box(feature))


def dimension(feature: Feature) -> Dimension:
    start, end = feature.line_ends()
    return Dimension(start=start, end=end, metres=feature.metres, **feature.element())


def _stations(along: LineString, line: LineString) -> list[float]:
    return [along.project(shapely.Point(point)) for point in line.coords]


def _known(value: str | None, choices: Any, default: str) -> Any:
    return value if value in get_args(choices) else default


def _wall_under(feature: Feature, geometry: FloorGeometry) -> str | None:
    """The wall that the file names, if the opening is on it; else the nearest that it runs along."""
    jambs = shapely.points(feature.line_ends())
    reach = MAX_METRES_FROM_WALL / geometry.floor.scale.metres_per_unit
    walls = geometry.centre_lines_near(LineString(feature.line_ends()), reach)
    lines = np.array(list(walls.values()), dtype=object)
    first, last = shapely.line_locate_point(lines, jambs[:, None])
    samples = shapely.line_interpolate_point(LineString(feature.line_ends()), [0, 0.25, 0.5, 0.75, 1], normalized=True)
    distances = shapely.distance(lines, samples[:, None])
    is_along = abs(last - first) > MIN_SHARE_ON_WALL * feature.shape.length
    is_near = distances.min(axis=0) < reach
    found = dict(compress(zip(walls, distances.mean(axis=0), strict=True), is_along & is_near))
    if feature.wall in found and geometry.centre_lines[feature.wall].dwithin(jambs, 0.01 * feature.shape.length).all():
        return feature.wall
    return min(found, key=found.__getitem__, default=None)


def _box(feature: Feature) -> dict[str, Any]:
    angle = feature.angle
    if angle is None:
        (x0, y0), (x1, y1) = shapely.get_coordinates(shapely.oriented_envelope(feature.shape))[:2]
        angle = round(math.remainder(math.degrees(math.atan2(y1 - y0, x1 - x0)), 90), 3)
    left, top, right, bottom = affinity.rotate(feature.shape, -angle, origin=(0, 0)).bounds
    centre = affinity.rotate(shapely.Point((left + right) / 2, (top + bottom) / 2), angle, origin=(0, 0))
    size = {"width": right - left, "depth": bottom - top}
    return {"centre": (centre.x, centre.y), "angle": angle, **size, **feature.element()}
