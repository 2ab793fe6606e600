"""Plan to GeoJSON."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import shapely
from shapely import LineString
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Element, Floor, Photo, Plan, Wall
from ml.plan.geojson.photos import projected_part, to_photo
from ml.plan.geometry import FloorGeometry, box_outline
from ml.plan.transform import Matrix, magnification, transformed

DECIMALS = 3
CENTIMETRE = 0.01

_Part = tuple[str, Element, BaseGeometry, dict[str, Any]]


def to_geojson(plan: Plan) -> dict[str, Any]:
    """In the source image's pixels. A file has one scale, so floors that share no image and scale go in centimetres."""
    sources = [floor.source for floor in plan.floors if floor.source]
    matrices: list[Matrix]
    photo: Photo | None = None
    data: dict[str, Any] = {"type": "FeatureCollection"}
    if metres_per_pixel := _shared_pixel_size(plan):
        matrices = [source.transform for source in sources]
        photo = sources[0].photo
        image = photo or sources[0]
        data |= {"metres_per_pixel": metres_per_pixel, "image": [image.width, image.height]}
    else:
        zooms = [floor.scale.metres_per_unit / CENTIMETRE for floor in plan.floors]
        matrices = [(zoom, 0, 0, zoom, 0, 0) for zoom in zooms]
        data["metres_per_pixel"] = CENTIMETRE
    scale_sources = [floor.scale.source for floor in plan.floors] or ["estimated"]
    data["scale_source"] = "estimated" if "estimated" in scale_sources else scale_sources[0]
    data["floors"], data["features"] = [], []
    for number, (floor, matrix) in enumerate(zip(plan.floors, matrices, strict=True)):
        entry = floor.model_dump(
            mode="json", include={"id", "name", "ceiling_metres", "datum", "source"}, exclude_none=True
        )
        if floor.scale.source != data["scale_source"]:
            entry["scale_source"] = floor.scale.source
        data["floors"].append(entry | {"transform": list(matrix)})
        data["features"] += [_feature(part, number, photo) for part in _parts(transformed(floor, matrix))]
    return data


def _shared_pixel_size(plan: Plan) -> float | None:
    images, sizes = set(), []
    for floor in plan.floors:
        if floor.source is None:
            return None
        images.add((floor.source.page, floor.source.width, floor.source.height))
        sizes.append(floor.scale.metres_per_unit / magnification(floor.source.transform))
    return sizes[0] if len(images) == 1 and math.isclose(min(sizes), max(sizes), rel_tol=1e-6) else None


def _parts(floor: Floor) -> Iterator[_Part]:
    geometry = FloorGeometry(floor)
    for shape in geometry.rooms:
        room = shape.room
        yield "room", room, shape.outline, {"type": room.type, "name": room.name or None, "anchor": _xy(room.anchor)}
    for wall in floor.walls:
        yield _wall_part(wall, geometry)
    for opening in floor.openings:
        members: dict[str, Any] = {"wall": opening.wall}
        members["thickness"] = round(geometry.walls[opening.wall].thickness, DECIMALS)
        if opening.kind == "door":
            members["type"] = opening.door_type or "standard"
        members |= opening.model_dump(include={"leaf", "hinge", "swing"})
        if (jambs := geometry.jambs(opening)).length:  # else it has slid off the end of its wall
            yield opening.kind, opening, jambs, members
    for symbol in floor.symbols:
        yield "symbol", symbol, box_outline(symbol), {"type": symbol.type, "angle": round(symbol.angle, DECIMALS)}
    for label in floor.labels:
        members = {"type": label.type, "text": label.text, "angle": round(label.angle, DECIMALS)}
        yield "text", label, box_outline(label), members
    for dimension in floor.dimensions:
        yield "dimension", dimension, LineString([dimension.start, dimension.end]), {"metres": dimension.metres}


def _wall_part(wall: Wall, geometry: FloorGeometry) -> _Part:
    line = geometry.centre_lines[wall.id]
    points = shapely.get_coordinates(line)
    members: dict[str, Any] = {
        "nodes": [wall.start, wall.end],
        "ends": [_xy(points[0]), _xy(points[-1])],
        "thickness": round(wall.thickness, DECIMALS),
        "bulge": wall.bulge or None,
    }
    if wall.has_body:
        return "wall", wall, geometry.bodies[wall.id], members | {"load_bearing": wall.kind == "load_bearing"}
    return "railing" if wall.kind == "railing" else "divider", wall, line, members


def _feature(part: _Part, floor: int, photo: Photo | None) -> dict[str, Any]:
    kind, element, shape, members = part
    if photo:
        shape, places = projected_part(shape, members, to_photo(photo))
        members = members | places
    properties = {"kind": kind, **members, "floor": floor, "inferred": element.origin == "inferred"}
    properties |= element.model_dump(include={"id", "origin", "confidence"})
    geometry = mapping(shapely.orient_polygons(_on_grid(shape)))
    return {
        "type": "Feature",
        "properties": {name: value for name, value in properties.items() if value is not None},
        "geometry": {"type": geometry["type"], "coordinates": _rounded(geometry["coordinates"])},
    }


def _on_grid(shape: BaseGeometry) -> BaseGeometry:
    """Rounding can fold a hair-thin spike over its own outline. Snap rounding drops it, but reorders the corners."""
    rounded = shapely.transform(shape, lambda points: points.round(DECIMALS))
    if rounded.is_valid:
        return rounded
    parts = shapely.get_parts(shapely.set_precision(shapely.make_valid(shape), 10**-DECIMALS))
    return max(parts, key=lambda part: part.area, default=None) or rounded


def _xy(point: Iterable[float]) -> list[float]:
    return [round(float(value), DECIMALS) for value in point]


def _rounded(nested: Any) -> Any:
    return round(nested, DECIMALS) if isinstance(nested, float) else [_rounded(inner) for inner in nested]
