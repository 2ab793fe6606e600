"""A reviewed floor as cases for completion: some of its rooms, and the whole of it."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from ml.completion.homes import NARROWEST_DOORWAY_METRES, read_home
from ml.completion.upright import upright
from ml.completion.visibility import visible_rooms
from ml.datasets.layers import Labels, layers_of
from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError, from_geojson, to_geojson
from ml.plan.geojson.write import CENTIMETRE
from ml.plan.geometry import FloorGeometry

NEEDED_LAYERS = {"rooms", "walls", "openings", "scale"}
FEWEST_VISIBLE, MOST_VISIBLE = 2, 5
PAIRS_OF_A_FLOOR = 2
MOST_DRAWS = 10
TOUCHING_METRES = 0.01


class _Opening(NamedTuple):
    members: dict[str, str]
    line: BaseGeometry
    rooms: set[int]


def completion_files(name: str, labels: Labels) -> Iterator[tuple[str, dict[str, Any]]]:
    """Paths with their plan GeoJSON, upright and in centimetres. The name decides which rooms are visible."""
    if not NEEDED_LAYERS.issubset(layers_of(labels)):
        return
    try:
        floors = from_geojson(labels).floors
    except GeoJSONError:  # too small or too large to be a home
        return
    for number, floor in enumerate(floors, 1):
        geometry, stem = FloorGeometry(upright(floor)[0]), f"{name}_{number}"
        if len(geometry.rooms) <= FEWEST_VISIBLE:
            continue
        yield f"homes/{stem}.geojson", to_geojson(Plan(floors=[geometry.floor]))
        openings = list(_openings(geometry))
        for letter, visible in zip("abcdefgh", _choices(geometry, random.Random(stem)), strict=False):
            given, hidden = _features(geometry, openings, visible)
            for folder, features in (("partial", given), ("truth", given + hidden)):
                collection = {"type": "FeatureCollection", "metres_per_pixel": CENTIMETRE, "features": features}
                yield f"{folder}/{stem}{letter}.geojson", collection | {"scale_source": floor.scale.source}


def _choices(geometry: FloorGeometry, dice: random.Random) -> list[set[int]]:
    home, most = read_home(geometry), min(MOST_VISIBLE, len(geometry.rooms) - 1)
    choices: list[set[int]] = []
    for _ in range(MOST_DRAWS):
        visible = set(visible_rooms(home, dice, dice.randint(FEWEST_VISIBLE, most)))
        if len(visible) >= FEWEST_VISIBLE and visible not in choices:
            choices.append(visible)
    return choices[:PAIRS_OF_A_FLOOR]


def _openings(geometry: FloorGeometry) -> Iterator[_Opening]:
    """Where two rooms meet with no wall, there is a doorway."""
    faces = shapely.STRtree([shape.face for shape in geometry.rooms])

    def beside(span: BaseGeometry) -> set[int]:
        middle = shapely.line_interpolate_point(span, 0.5, normalized=True)  # type: ignore[call-overload]
        return set(faces.query(middle, "dwithin", TOUCHING_METRES).tolist())

    for opening in geometry.floor.openings:
        use: dict[str, str] = {"type": opening.door_type or "standard"} if opening.kind == "door" else {}
        yield _Opening({"kind": opening.kind, **use}, geometry.jambs(opening), beside(geometry.span(opening)))
    for wall in geometry.floor.walls:
        if wall.kind == "divider" and (line := geometry.centre_lines[wall.id]).length > NARROWEST_DOORWAY_METRES:
            yield _Opening({"kind": "door", "type": "open"}, line, beside(line))


def _features(
    geometry: FloorGeometry, openings: list[_Opening], visible: set[int]
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Those that are given, and those that completion has to infer."""
    doors = [opening.rooms for opening in openings if opening.members["kind"] == "door"]
    direct = set[int]().union(*(rooms for rooms in doors if rooms & visible))
    given, hidden = [], []
    for index, shape in enumerate(geometry.rooms):
        members = {"kind": "room", "type": shape.room.type}
        if index in visible:
            given.append(_feature(members, shape.outline))
        else:
            hidden.append(_feature(members | {"inferred": True, "direct": index in direct}, shape.outline))
    for opening in openings:
        if opening.rooms & visible:
            given.append(_feature(opening.members, opening.line))
        elif opening.rooms:
            hidden.append(_feature(opening.members | {"inferred": True}, opening.line))
    return given, hidden


def _feature(members: dict[str, Any], shape: BaseGeometry) -> dict[str, Any]:
    in_centimetres = shapely.transform(shape, lambda points: (points / CENTIMETRE).round(2))
    return {"type": "Feature", "properties": members, "geometry": mapping(in_centimetres)}
