"""Holds a completion to its hints. The network has seen them too, but only as a tendency."""

from dataclasses import replace

import numpy as np

from ml.completion.boxes import areas, centres
from ml.completion.choosing import Choice, Quota
from ml.completion.hints import BATHROOMS, BEDROOMS, Hints
from ml.completion.site import Site
from ml.plan.areas import NOT_LIVING_SPACE, room_areas
from ml.plan.document import Floor, RoomType
from ml.plan.geometry import FloorGeometry

AREA_TOLERANCE = 0.1
ZOOMS = (0.75, 1.2)  # beyond these, more or fewer rooms are the likelier explanation
INSIDE_WALLS = 0.9  # the share of a box that ends up as floor
NARROWEST_FREE_METRES = 1.0
# To the walls' centre lines, in the order in which spare area is given to them.
USUAL_SQUARE_METRES: dict[RoomType, float] = {
    "bathroom": 4.5, "living_room": 18, "kitchen": 8, "bedroom": 11, "study": 8, "closet": 2.5,
}  # fmt: skip
REPEATABLE: set[RoomType] = {"bedroom", "study", "closet"}


def quotas(site: Site, hints: Hints) -> list[Quota]:
    return [Quota(types, wanted - _count(site.geometry.floor, types)) for _, types, wanted in _counts(hints)]


def essentials(floor: Floor, hints: Hints) -> list[tuple[RoomType, ...]]:
    """What every home has and this floor has not, unless a hint counts it."""
    if _count(floor, ("stairs", "other")):  # they may be upstairs, or among the rooms of no known type
        return []
    every = ((BEDROOMS, hints.bedrooms), (BATHROOMS, hints.bathrooms))
    return [types for types, wanted in every if wanted is None and not _count(floor, types)]


def usual(room_type: RoomType) -> tuple[RoomType, float]:
    return room_type, USUAL_SQUARE_METRES[room_type]


def lacking(site: Site, hints: Hints) -> tuple[RoomType, float] | None:
    """The type and area of a room that would bring the floor nearer to its hints."""
    floor, spare = site.geometry.floor, None
    if site.boundary is not None:
        ground = site.boundary.difference(site.taken).buffer(-NARROWEST_FREE_METRES / 2)
        spare = ground.buffer(NARROWEST_FREE_METRES / 2, join_style="mitre").area
    elif hints.square_metres is not None:
        spare = (hints.square_metres - _indoors(site.geometry)) / INSIDE_WALLS
        spare = spare if spare > AREA_TOLERANCE * 0.7 * hints.square_metres else 0
    counted = quotas(site, hints)
    if owed := [quota.types[0] for quota in counted for _ in range(quota.count)]:
        share = 1 if spare is None else spare / sum(USUAL_SQUARE_METRES[name] for name in owed)
        return owed[0], USUAL_SQUARE_METRES[owed[0]] * min(max(share, 0.6), 1.4)
    if spare is None or spare < USUAL_SQUARE_METRES["closet"]:
        return None
    fixed = {name for quota in counted for name in quota.types}
    for name, area in USUAL_SQUARE_METRES.items():
        if name not in fixed and spare > 0.65 * area and (name in REPEATABLE or not _count(floor, (name,))):
            return name, min(spare, 1.3 * area)
    return None


def resized(site: Site, hints: Hints, choices: list[Choice]) -> list[Choice]:
    """Grows or shrinks the rooms about their doors, towards the hinted area."""
    indoor = [choice for choice in choices if choice.type not in NOT_LIVING_SPACE]
    if hints.square_metres is None or not indoor:
        return choices
    expected = INSIDE_WALLS * sum(float(areas(choice.box)) * choice.mask.mean() for choice in indoor)
    zoom = float(np.clip(np.sqrt(max(0, hints.square_metres - _indoors(site.geometry)) / max(expected, 0.1)), *ZOOMS))
    doors = [door for choice in indoor for door in choice.doors]
    resized = []
    for choice in choices:
        pivots = centres(site.home.opening_boxes[choice.doors or doors]) if doors else centres(site.home.room_boxes)
        pivot = pivots[np.linalg.norm(pivots - centres(choice.box), axis=1).argmin()]
        point = np.concatenate([pivot, -pivot])
        resized.append(replace(choice, box=point + zoom * (choice.box - point)))
    return resized


def unmet(floor: Floor, hints: Hints) -> list[str]:
    sentences = [
        f"It has {count} {name}{'s' * (count != 1)}, not {wanted}."
        for name, types, wanted in _counts(hints)
        if (count := _count(floor, types)) != wanted
    ]
    if hints.square_metres and abs(share := _indoors(FloorGeometry(floor)) / hints.square_metres - 1) > AREA_TOLERANCE:
        sentences.append(f"It is {abs(share):.0%} {'larger' if share > 0 else 'smaller'} than the total area.")
    return sentences


def _counts(hints: Hints) -> list[tuple[str, tuple[RoomType, ...], int]]:
    counts = (("bedroom", BEDROOMS, hints.bedrooms), ("bathroom", BATHROOMS, hints.bathrooms))
    return [(name, types, wanted) for name, types, wanted in counts if wanted is not None]


def _count(floor: Floor, types: tuple[RoomType, ...]) -> int:
    return sum(room.type in types for room in floor.rooms)


def _indoors(geometry: FloorGeometry) -> float:
    areas = room_areas(geometry)
    return sum(areas[shape.room.id] for shape in geometry.rooms if shape.room.type not in NOT_LIVING_SPACE)
