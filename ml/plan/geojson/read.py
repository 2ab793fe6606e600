"""GeoJSON to Plan."""

import json
import math
import statistics
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np
import shapely

from ml.plan.document import Floor, Photo, Plan, Scale, Source
from ml.plan.geojson import elements
from ml.plan.geojson.inference import infer_rooms_from_walls, infer_walls_from_rooms
from ml.plan.geojson.photos import projected_part, to_photo
from ml.plan.geojson.schema import MAX_COORDINATE, Collection, Feature, FloorEntry, GeoJSONError, of_kind, parse
from ml.plan.geojson.stated import stated_graph
from ml.plan.geojson.tidy import tidied
from ml.plan.geojson.traced import traced_graph, with_rooms_apart
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.rooms import with_rooms
from ml.plan.transform import determinant, inverse, transformed

MAX_BYTES = 16 * 2**20
MAX_OBJECTS, MAX_ARRAYS = 100_000, 1_000_000
MAX_TRACED_POINTS, MAX_NEIGHBOURS = 20_000, 100_000  # on a floor
TYPICAL_DOOR_METRES = 0.8
TYPICAL_ROOM_SQUARE_METRES = 10.0
TYPICAL_WALL_METRES = 0.15
# A floor's longer side. Outside this range, the scale or the coordinates are in the wrong unit.
PLAUSIBLE_METRES = (0.3, 2000)


def read_geojson(content: bytes) -> Plan:
    return from_geojson(load_json(content))


def load_json(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise GeoJSONError(f"This file is too large: the limit for GeoJSON is {MAX_BYTES // 2**20} MB.")
    # Counted in the bytes, since parsing millions of either takes seconds. A feature is three objects.
    if content.count(b"{") > MAX_OBJECTS or content.count(b"[") > MAX_ARRAYS:
        raise GeoJSONError("This file has too many features or points to be a floor plan.")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise GeoJSONError(f"This is not valid JSON: {error}." if content else "This file is empty.") from error


def from_geojson(data: dict[str, Any]) -> Plan:
    """Raises GeoJSONError, with a message for the user."""
    return _plan(*_checked(data))


def tidied_geojson(data: dict[str, Any]) -> Plan | None:
    """The plan with its rooms slid together; None if they neither overlap nor leave cracks."""
    collection, features, scale = _checked(data)
    floors = [[f for f in features if f.floor == number] for number in sorted({f.floor for f in features})]
    moved = [tidied(floor, scale.metres_per_unit) for floor in floors]
    if not any(moved):
        return None
    return _plan(collection, [f for new, old in zip(moved, floors, strict=True) for f in new or old], scale)


def _checked(data: dict[str, Any]) -> tuple[Collection, list[Feature], Scale]:
    collection, features = parse(data)
    if not collection.floors and not of_kind(features, "room", "wall"):
        raise GeoJSONError('This file has no features whose "kind" is "room" or "wall".')
    if collection.metres_per_pixel:
        scale = Scale(metres_per_unit=collection.metres_per_pixel, source=collection.scale_source)
    else:
        scale = Scale(metres_per_unit=_estimated_scale(features), source="estimated")
    return collection, features, scale


def _plan(collection: Collection, features: list[Feature], scale: Scale) -> Plan:
    numbers = sorted({*range(len(collection.floors)), *(feature.floor for feature in features)})
    return Plan(floors=[_floor(collection, n, [f for f in features if f.floor == n], scale) for n in numbers])


def _estimated_scale(features: list[Feature]) -> float:
    if doors := of_kind(features, "door"):
        return TYPICAL_DOOR_METRES / statistics.median(door.shape.length for door in doors)
    if rooms := of_kind(features, "room"):
        return math.sqrt(TYPICAL_ROOM_SQUARE_METRES / statistics.mean(room.shape.area for room in rooms))
    if walls := of_kind(features, "wall"):
        return TYPICAL_WALL_METRES / statistics.median(2 * wall.shape.area / wall.shape.length for wall in walls)
    raise GeoJSONError("This file has no metres_per_pixel, and nothing to estimate it from.")


def _floor(collection: Collection, number: int, features: list[Feature], scale: Scale) -> Floor:
    entry = collection.floors[number] if 0 <= number < len(collection.floors) else FloorEntry()
    if not 1e-12 < abs(determinant(entry.transform)) < 1e12:
        raise GeoJSONError(f"Floor {number} has a transform that cannot be undone.")
    if collection.image and entry.source and entry.source.photo:
        features = _flattened(features, entry.source.photo)
    new_ids = _give_ids(features)
    floor = Floor(id=entry.id or f"f{number + 1}", name=entry.name, ceiling_metres=entry.ceiling_metres, scale=scale)
    if entry.scale_source and collection.metres_per_pixel:
        floor.scale = Scale(metres_per_unit=scale.metres_per_unit, source=entry.scale_source)
    if not (stated := stated_graph(floor, features)):
        _check_traceable(features, scale)
        features = with_rooms_apart(features)
    geometry = stated or FloorGeometry(traced_graph(floor, features))
    floor = geometry.floor
    openings = of_kind(features, "door", "window")
    floor.openings = [piece for feature in openings for piece in elements.openings(feature, geometry, new_ids)]
    floor.rooms = [elements.room(feature) for feature in of_kind(features, "room")]
    floor.symbols = [elements.symbol(feature) for feature in of_kind(features, "symbol")]
    floor.labels = [elements.label(feature) for feature in of_kind(features, "text")]
    floor.dimensions = [elements.dimension(feature) for feature in of_kind(features, "dimension")]
    if not stated and not floor.rooms:
        floor = with_rooms(floor)
        infer_rooms_from_walls(floor)
    elif not stated and not of_kind(features, "wall"):
        infer_walls_from_rooms(floor)
    floor = transformed(floor, inverse(entry.transform))
    floor.source, floor.datum = entry.source, entry.datum
    if collection.image and not entry.source:
        floor.source = Source(width=collection.image[0], height=collection.image[1], transform=entry.transform)
    return floor


def _flattened(features: list[Feature], photo: Photo) -> list[Feature]:
    homography = np.asarray(np.linalg.pinv(to_photo(photo)), np.float64)
    with np.errstate(all="ignore"):
        parts = [projected_part(feature.shape, dict(feature), homography) for feature in features]
    if not all(shape.is_valid and shape.length and max(map(abs, shape.bounds)) < MAX_COORDINATE for shape, _ in parts):
        raise GeoJSONError("This file's photo has a homography that cannot be undone.")
    return [
        Feature.model_validate(dict(feature) | places | {"shape": shape})
        for feature, (shape, places) in zip(features, parts, strict=True)
    ]


def _check_traceable(features: list[Feature], scale: Scale) -> None:
    if shapely.get_num_coordinates([feature.shape for feature in features]).sum() > MAX_TRACED_POINTS:
        raise GeoJSONError(f"A floor's outlines may have at most {MAX_TRACED_POINTS:,} points. Simplify them.")
    if _is_knotted(features):
        raise GeoJSONError("A floor may not have so many shapes that cross or lie over each other.")
    x0, y0, x1, y1 = shapely.total_bounds([feature.shape for feature in features])
    metres = max(x1 - x0, y1 - y0) * scale.metres_per_unit
    if not PLAUSIBLE_METRES[0] <= metres <= PLAUSIBLE_METRES[1]:
        raise GeoJSONError(f"This plan would be {metres:.3g} m across. Check its metres_per_pixel.")


def _is_knotted(features: list[Feature]) -> bool:
    """Tracing works on the shapes' union, in which a few that cross make very many corners."""
    shapes = [feature.shape for feature in of_kind(features, "room", "wall", "railing", "divider")]
    index = shapely.STRtree(shapes)
    if any(pairs > MAX_NEIGHBOURS for pairs in accumulate(len(index.query(shape)) for shape in shapes)):
        return True
    walls = shapely.union_all([feature.shape for feature in of_kind(features, "wall", "railing", "divider")])
    return bool(shapely.get_num_coordinates(walls) > MAX_TRACED_POINTS)


def _give_ids(features: list[Feature]) -> Iterator[str]:
    """Keeps each id that is given and unique, and returns a supply of unused ones."""
    seen = {"", *(node for feature in features for node in feature.nodes or ())}
    new_ids = fresh_ids("e", seen | {feature.id for feature in features})
    for feature in features:
        if feature.id in seen:
            feature.id = next(new_ids)
        seen.add(feature.id)
    return new_ids
