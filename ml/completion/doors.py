"""Snaps the guessed doors onto walls, and adds what it takes to reach every room from the entrance."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.cluster.hierarchy import DisjointSet

from ml.completion.boxes import centres, sizes
from ml.completion.guesses import Guesses
from ml.completion.homes import ENTRANCE
from ml.completion.site import Site
from ml.plan.document import DoorType, Floor, Opening, Room, RoomType, Wall
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.sides import sides_of_walls

NARROWEST_CLOSET_METRES, NARROWEST_METRES, USUAL_METRES, JAMB_METRES = 0.3, 0.5, 0.75, 0.07
PROBE_METRES = 0.01
REACH_METRES = 0.6  # how far a guess is felt
AGREEING_METRES = 0.5
LEAST_SUPPORT = 0.45  # for a door that no room needs
# How readily people walk through a room to reach another; other types count as 0.
THROUGH: dict[RoomType, float] = {
    "corridor": 0.3, "living_room": 0.2, "dining_room": 0.2, "kitchen": 0.2, "stairs": 0.2, "washroom": 0.15,
    "bedroom": 0.1, "japanese_room": 0.1, "study": 0.1, "utility": 0.05, "balcony": -0.2, "toilet": -0.2,
    "closet": -0.3,
}  # fmt: skip
UNSEEN_IN_KNOWN_ROOM = -0.5  # whoever measured the room would have seen this door


@dataclass
class _Place:
    wall: Wall
    rooms: list[Room]  # left then right; only one on an outer wall
    is_room_left: bool
    offset: float
    width: float
    support: float


def add_doors(site: Site, floor: Floor, guesses: Guesses) -> set[str]:
    """Returns the ids of the new rooms that cannot be reached."""
    geometry = FloorGeometry(floor)
    given = [shape.room.id for shape in site.geometry.rooms]
    known = {room for room, is_known in zip(given, site.has_known_doors, strict=True) if is_known}
    sides = {
        wall: [side.room if side else None for side in pair]
        for wall, pair in sides_of_walls(geometry, PROBE_METRES).items()
    }
    groups = DisjointSet([room.id for room in floor.rooms])
    passages = [opening.wall for opening in floor.openings if opening.kind == "door"]
    linked = set()
    for wall in passages + [wall.id for wall in floor.walls if wall.kind == "divider"]:
        if len(pair := [room.id for room in sides[wall] if room]) == 2:
            groups.merge(*pair)
            linked.add(frozenset(pair))
    used = {opening.wall for opening in floor.openings}
    places = [
        place
        for wall in floor.walls
        if wall.has_body and not wall.bulge and wall.id not in used and any(sides[wall.id])
        if (place := _place(wall, geometry, sides[wall.id], guesses))
    ]

    def appeal(place: _Place, through: Room) -> float:
        is_seen = any(room.id in known for room in place.rooms)
        return (
            place.support + THROUGH.get(through.type, 0) + UNSEEN_IN_KNOWN_ROOM * is_seen + 0.1 * min(place.width, 0.7)
        )

    inner = [place for place in places if len(place.rooms) == 2 and not {room.id for room in place.rooms} <= set(given)]
    while frontier := [
        (place, near, far)
        for place in inner
        for near, far in (place.rooms, place.rooms[::-1])
        if not groups.connected(near.id, far.id) and any(groups.connected(near.id, room) for room in given)
    ]:
        place, near, far = max(frontier, key=lambda link: appeal(link[0], link[1]))
        groups.merge(near.id, far.id)
        linked.add(frozenset((near.id, far.id)))
        _hang(floor, place, far)
    for place in sorted(inner, key=lambda place: -place.support):
        if place.support > LEAST_SUPPORT and (both := frozenset(room.id for room in place.rooms)) not in linked:
            linked.add(both)
            _hang(floor, place, min(place.rooms, key=lambda room: THROUGH.get(room.type, 0)))
    reached = {room.id for room in floor.rooms if any(groups.connected(room.id, other) for other in given)}
    outer = [
        place
        for place in places
        if len(place.rooms) == 1
        if place.rooms[0].id in reached - known and THROUGH.get(place.rooms[0].type, 0) > 0
    ]
    if site.needs_entrance and outer:
        place = max(outer, key=lambda place: appeal(place, place.rooms[0]))
        _hang(floor, place, place.rooms[0])
    return {room.id for room in floor.rooms[len(site.geometry.floor.rooms) :]} - reached


def _place(wall: Wall, geometry: FloorGeometry, sides: list[Room | None], guesses: Guesses) -> _Place | None:
    """Where in the wall the guesses would have a door."""
    start, end = shapely.get_coordinates(geometry.centre_lines[wall.id])
    length = float(np.linalg.norm(end - start))
    rooms = [room for room in sides if room]
    narrowest = NARROWEST_CLOSET_METRES if any(room.type == "closet" for room in rooms) else NARROWEST_METRES
    if (span := length - 2 * JAMB_METRES) < narrowest or sides[0] is sides[1]:
        return None
    along = (end - start) / length
    offsets = ((centres(guesses.boxes) - start) @ along).clip(min(0.35, length / 2), max(length - 0.35, length / 2))
    distances = np.linalg.norm(centres(guesses.boxes) - start - offsets[:, None] * along, axis=1)
    widths, depths = (sizes(guesses.boxes) @ np.abs(way) for way in (along, along[::-1]))
    entrances = guesses.chances[:, ENTRANCE]
    chances = entrances if len(rooms) == 1 else guesses.chances.sum(axis=1) - entrances
    weights = chances * np.exp(-((distances / REACH_METRES) ** 2)) * np.where(widths > depths, 1, 0.2)
    support = float(weights.sum())
    # Where the guesses favour both ends of a wall, their mean would suit neither.
    steps = np.linspace(0, length, 2 + int(4 * length / AGREEING_METRES))
    agreement = np.exp(-(((steps[:, None] - offsets) / AGREEING_METRES) ** 2))
    weights = weights * agreement[(agreement @ weights).argmax()]
    doubt = 0.03  # the weight of a usual door in the middle of the wall
    width = min(span, max(0.6, float(weights @ widths + doubt * USUAL_METRES) / (weights.sum() + doubt)))
    offset = float(weights @ offsets + doubt * length / 2) / (weights.sum() + doubt)
    offset = min(max(offset, JAMB_METRES + width / 2), length - JAMB_METRES - width / 2)
    return _Place(wall, rooms, sides[0] is not None, float(offset), float(width), support)


def _hang(floor: Floor, place: _Place, into: Room) -> None:
    door_type: DoorType = "entrance" if len(place.rooms) == 1 else "closet" if into.type == "closet" else "standard"
    is_left = (into is place.rooms[0]) == place.is_room_left
    floor.openings.append(
        Opening(
            id=next(fresh_ids("o", floor.ids())),
            wall=place.wall.id,
            kind="door",
            offset=place.offset,
            width=place.width,
            door_type=door_type,
            leaf="sliding" if place.width > 1.05 else "swing",
            hinge="start",
            swing="left" if is_left != (into.type in ("closet", "toilet")) else "right",
            origin="inferred",
            confidence=round(min(place.support, 0.99), 2),
        )
    )
