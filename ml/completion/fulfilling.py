"""Holds a completion to its hints. The network has seen them too, but only as a tendency."""

from dataclasses import replace

import numpy as np

from ml.completion.boxes import areas, centres, sizes
from ml.completion.choosing import Choice, Quota
from ml.completion.hints import BATHROOMS, BEDROOMS, Hints
from ml.completion.site import Site
from ml.plan.areas import NOT_LIVING_SPACE, room_areas
from ml.plan.document import Floor, RoomType
from ml.plan.geometry import FloorGeometry

AREA_TOLERANCE = 0.1
ZOOMS = (0.75, 1.3)  # beyond these, more or fewer rooms are the likelier explanation
INSIDE_WALLS = 0.9  # the share of a box that ends up as floor
UNFILLED_SQUARE_METRES = 0.5


def quotas(site: Site, hints: Hints) -> list[Quota]:
    return [Quota(types, wanted - _count(site.geometry.floor, types)) for _, types, wanted in _counts(hints)]


def is_lacking(site: Site, hints: Hints) -> bool:
    if any(quota.count > 0 for quota in quotas(site, hints)):
        return True
    if site.boundary is not None:
        inner = site.boundary.difference(site.taken).buffer(-0.25)
        return inner.area > UNFILLED_SQUARE_METRES
    return hints.square_metres is not None and _indoors(site.geometry) < (1 - AREA_TOLERANCE) * hints.square_metres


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
        spread = choice.spread * np.clip(2 - np.tile(sizes(choice.box), 2) / 3, 0.5, 1)
        resized.append(replace(choice, box=point + zoom * (choice.box - point), spread=spread))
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
