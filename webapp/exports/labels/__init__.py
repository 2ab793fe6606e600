"""Gives each room the fullest label that fits in it, clear of furniture where it can be. Lengths are in centimetres."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Point, Room
from ml.plan.geometry import RoomShape, box_outline
from webapp.exports.labels.layouts import Layout, keyed_layouts, layouts
from webapp.exports.labels.space import Space
from webapp.exports.levels import Level, room_name

MAIN_ROOM_AREA = 5 * 100**2
LEAST_USUAL_SHARE = 0.76
MAX_KEYS = 20
MAX_KEY_NAME = 60


@dataclass(frozen=True)
class RoomLabel:
    room: Room
    layout: Layout
    centre: Point
    is_on_clutter: bool


def place_labels(level: Level, size: float, notes: Sequence[BaseGeometry]) -> tuple[list[RoomLabel], list[str]]:
    """The labels, and the key to the rooms that have space for only a number. No label touches any of the notes."""
    clutter = [*map(box_outline, level.symbols), *(drawn.reach for drawn in level.openings)]
    blocked = [*notes, *(box_outline(symbol) for symbol in level.symbols if symbol.type == "north")]
    blocked += [level.railings(is_inferred) for is_inferred in (False, True)]
    indexes = shapely.STRtree(blocked), shapely.STRtree(clutter)
    # Rooms that go by their type's name follow the others.
    given = [room.name for room in level.floor.rooms if room.name]
    is_in_capitals = 2 * sum(name.isupper() for name in given) > len(given)
    rooms = []
    for shape in level.geometry.rooms:
        near = (index.geometries.take(index.query(shape.outline)) for index in indexes)
        space, choices = (
            Space(shape.outline, shape.room.anchor, size, *near),
            layouts(shape, level.figures, size, is_in_capitals),
        )
        rooms.append((shape, space, choices, _best(shape, space, choices)))

    # One size for most labels looks better than each as large as it could be.
    sizes = [label.layout.size for shape, _, _, label in rooms if label and shape.outline.area > MAIN_ROOM_AREA]
    usual = max(sorted(sizes)[len(sizes) // 3], LEAST_USUAL_SHARE * size) if sizes else size
    labels: list[RoomLabel] = []
    key: list[str] = []
    for shape, space, choices, label in rooms:
        if label and label.layout.size > usual:
            label = _best(shape, space, [layout for layout in choices if layout.size <= usual])
        is_worth_a_key = shape.room.name or shape.room.type not in ("other", "closet")
        if not label and is_worth_a_key and len(key) < MAX_KEYS:
            label = _best(shape, space, keyed_layouts(len(key) + 1, size))
            if label:
                key.append(f"({len(key) + 1}) {_key_entry(shape, level)}")
        if label:
            labels.append(label)
    return labels, key


def _best(shape: RoomShape, space: Space, choices: list[Layout]) -> RoomLabel | None:
    best, lowest = None, math.inf
    for layout in sorted(choices, key=lambda layout: layout.cost):
        if layout.cost >= lowest:
            break
        if (spot := space.best_spot(*layout.extent)) and layout.cost + spot.cost < lowest:
            best, lowest = RoomLabel(shape.room, layout, spot.centre, spot.is_on_clutter), layout.cost + spot.cost
    return best


def _key_entry(shape: RoomShape, level: Level) -> str:
    name = room_name(shape.room)
    name = name if len(name) <= MAX_KEY_NAME else f"{name[: MAX_KEY_NAME - 1]}…"
    inferred = " (inferred)" if shape.room.origin == "inferred" else ""
    return f"{name}{inferred}, {level.figures.area(shape.outline.area / 100**2)}"
