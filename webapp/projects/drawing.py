"""What the canvas draws. The outlines come from the SVG export's code, so that the two cannot differ."""

from collections.abc import Iterator
from typing import Literal
from xml.etree.ElementTree import Element

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ml.plan.areas import net_area, room_areas
from ml.plan.document import Floor, Model, Plan, Point, RoomType, ScaleSource
from ml.plan.geometry import FloorGeometry, RoomShape
from ml.plan.room_styles import display_name
from ml.plan.transform import IDENTITY, Matrix, at_scale
from webapp.exports.names import floor_name
from webapp.exports.svg.markup import add_shape
from webapp.exports.svg.openings import draw_opening

CENTIMETRE = 0.01
RAILING_CENTIMETRES = 5


class DrawnShape(Model):
    kind: Literal["wall", "railing", "divider", "door", "window"]
    path: str = Field(description="SVG path data.")
    is_filled: bool = True
    is_dashed: bool = False


class DrawnRoom(Model):
    id: str
    name: str
    type: RoomType
    square_metres: float
    path: str = Field(description="SVG path data, to the walls' centre lines.")
    anchor: Point
    label_space: Point = Field(description="The width and height that are clear around the anchor.")


class DrawnFloor(Model):
    """In centimetres."""

    id: str
    name: str
    page: int | None
    to_page: Matrix = Field(description="Centimetres to the page's pixels, in the order of `Source.transform`.")
    scale_source: ScaleSource
    square_metres: float = Field(description="To the inner wall faces, without balconies and garages.")
    doors: int
    windows: int
    rooms: list[DrawnRoom]
    shapes: list[DrawnShape]


class Drawing(Model):
    floors: list[DrawnFloor]


def draw(plan: Plan) -> Drawing:
    return Drawing(floors=[_floor(floor, number) for number, floor in enumerate(plan.floors)])


def _floor(floor: Floor, number: int) -> DrawnFloor:
    geometry = FloorGeometry(at_scale(floor, CENTIMETRE))
    areas = room_areas(geometry)
    a, b, d, e, x0, y0 = floor.source.transform if floor.source else IDENTITY
    units = CENTIMETRE / floor.scale.metres_per_unit
    return DrawnFloor(
        id=floor.id,
        name=floor_name(floor, number),
        page=floor.source.page if floor.source else None,
        to_page=(a * units, b * units, d * units, e * units, x0, y0),
        scale_source=floor.scale.source,
        square_metres=net_area(geometry),
        doors=sum(opening.kind == "door" for opening in floor.openings),
        windows=sum(opening.kind == "window" for opening in floor.openings),
        rooms=[_room(shape, areas[shape.room.id]) for shape in geometry.rooms],
        shapes=[shape for shape in _shapes(geometry) if shape.path],
    )


def _room(shape: RoomShape, square_metres: float) -> DrawnRoom:
    x, y = shape.room.anchor
    left, top, right, bottom = shape.outline.bounds
    axes = shapely.LineString([(left, y), (right, y)]), shapely.LineString([(x, top), (x, bottom)])
    hits = (shape.outline.boundary.intersection(axis) for axis in axes)
    width, height = (0 if hit.is_empty else 2 * hit.distance(shapely.Point(x, y)) for hit in hits)
    return DrawnRoom(
        id=shape.room.id,
        name=display_name(shape.room),
        type=shape.room.type,
        square_metres=square_metres,
        path=_path(shape.face),
        anchor=(x, y),
        label_space=(width, height),
    )


def _shapes(geometry: FloorGeometry) -> Iterator[DrawnShape]:
    floor = geometry.floor
    for wall in floor.walls:
        if wall.kind == "divider":
            path = _path(geometry.centre_lines[wall.id])
            yield DrawnShape(kind="divider", path=path, is_filled=False, is_dashed=True)
    yield DrawnShape(kind="railing", path=_path(geometry.railing_body(RAILING_CENTIMETRES)))
    gaps = shapely.union_all([geometry.gap(opening) for opening in floor.openings])
    yield DrawnShape(kind="wall", path=_path(geometry.solid.difference(gaps)))
    for opening in floor.openings:
        symbol = Element("g")
        draw_opening(symbol, opening, geometry)
        for part in symbol.iter("path"):
            is_filled, is_dashed = "fill" in part.attrib, "stroke-dasharray" in part.attrib
            yield DrawnShape(kind=opening.kind, path=part.attrib["d"], is_filled=is_filled, is_dashed=is_dashed)


def _path(shape: BaseGeometry) -> str:
    return add_shape(Element("g"), shape).attrib["d"]
