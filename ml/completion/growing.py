"""Grows one alternative: the chosen rooms, refined, and then whatever the home still lacks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ml.completion import fulfilling
from ml.completion.annexes import annex
from ml.completion.building import with_rooms_built
from ml.completion.choosing import ENTERED, Choice, Chooser, Shunned
from ml.completion.doors import THROUGH, add_doors
from ml.completion.guesses import Guesses
from ml.completion.hints import Hints
from ml.completion.homes import ROOM_TYPES
from ml.completion.shaping import NewRoom, close_gaps, shaped
from ml.completion.site import Site
from ml.plan.document import Floor
from ml.plan.geometry import FloorGeometry

MOST_ADDED = 10
IS_WALKED_THROUGH = np.array([THROUGH.get(name, 0) > 0 for name in ROOM_TYPES])


class Grown(NamedTuple):
    floor: Floor
    rooms: list[NewRoom]


def grow(site: Site, hints: Hints, chooser: Chooser, shunned: list[Shunned]) -> Grown:
    doors = chooser.unseen_doors
    needs = [ENTERED] * site.needs_entrance + fulfilling.essentials(site.geometry.floor, hints)
    choices = chooser.choose(shunned, fulfilling.quotas(site, hints), needs)
    grown = _refined(site, fulfilling.resized(site, hints, choices), doors)
    failed: list[Shunned] = []
    for _ in range(MOST_ADDED):
        if not (added := _lacking(site, grown, hints, chooser, shunned + failed)):
            break
        larger = _refined(site, [*(room.choice for room in grown.rooms), added], doors)
        if len(larger.rooms) > len(grown.rooms):
            grown = larger
        else:
            failed.append(Shunned(added.type, added.box, 0))
    if site.boundary is not None:
        return _refined(site, [room.choice for room in grown.rooms], doors, fills_boundary=True)
    return grown


def _lacking(site: Site, grown: Grown, hints: Hints, chooser: Chooser, shunned: list[Shunned]) -> Choice | None:
    """Where the network would have it, or else wherever it fits."""
    is_partial = bool(grown.rooms) or not site.has_known_doors.any()
    essentials = fulfilling.essentials(grown.floor, hints) if is_partial else []
    is_owed_a_room = chooser.expects_rooms and not grown.rooms
    if not (hints.is_binding or essentials or is_owed_a_room):
        return None
    so_far = Site(FloorGeometry(grown.floor), site.boundary)
    is_host = IS_WALKED_THROUGH[so_far.home.room_classes]
    is_unseen = ~so_far.has_known_doors
    # Only a person's word, or the need to answer at all, puts a new door in a room whose doors were seen.
    if lack := fulfilling.lacking(so_far, hints):
        lacks, hosts = [lack], is_host
    elif essentials:
        lacks, hosts = [fulfilling.usual(types[0]) for types in essentials], is_host & is_unseen
    elif is_owed_a_room and not hints.is_binding:
        lacks, hosts = [fulfilling.usual(chooser.likeliest(fulfilling.USUAL_SQUARE_METRES))], is_host
    else:
        return None
    chosen = [room.choice for room in grown.rooms]
    for room_type, area in lacks:
        guessed = chooser.another(room_type, chosen, so_far.home.room_boxes[is_host & is_unseen], shunned)
        if found := guessed or annex(so_far, room_type, area, hosts, shunned):
            return found
    return None


def _refined(site: Site, choices: list[Choice], doors: Guesses, fills_boundary: bool = False) -> Grown:
    rooms = shaped(site, choices)
    while rooms:
        closed = [replace(room) for room in rooms]
        close_gaps(site, closed, fills_boundary)
        floor = with_rooms_built(site.geometry, closed)
        ids = [room.id for room in floor.rooms[-len(rooms) :]]
        if not (stranded := add_doors(site, floor, doors)):
            return Grown(floor, closed)
        rooms = [room for room, name in zip(rooms, ids, strict=True) if name not in stranded]
    return Grown(site.geometry.floor, [])
