"""The paper's precision, recall and F1 of the hidden rooms and doors, and the product's own figures."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import shapely
from shapely import affinity

from ml.evaluation.counts import Count, Match, best_matches
from ml.evaluation.drawings import Drawing, Item, overlap

RIGHT, NEAR, KEPT = 0.7, 0.5, 0.97
DOOR_METRES, TOUCHING_METRES = 0.4, 0.15
FARTHEST_SHIFT_METRES, SHIFT_STEPS = 0.4, 21
# The paper's groups, by the number of rooms in the whole home.
SIZES = {"2-5": 5, "6-9": 9, "10-13": 13, "14+": 10**6}


def size_group(truth: Drawing) -> str:
    return next(name for name, most in SIZES.items() if len(truth.select("room")) <= most)


def count_completion(result: Drawing, truth: Drawing, is_aligned: bool = False) -> Iterator[Count]:
    """With `is_aligned`, the paper's figures are taken at the translation that gives the best F1."""
    metre: float = 1 / truth.data["metres_per_pixel"]
    rooms, wanted_rooms, doors, wanted_doors = (
        _hidden(plan, kind) for kind in ("room", "door") for plan in (result, truth)
    )

    def door_quality(found: Item, wanted: Item) -> float:
        return DOOR_METRES - found.shape.centroid.distance(wanted.shape.centroid) / metre

    for name, least in (("rooms70", RIGHT), ("rooms50", NEAR)):
        yield Count(name, len(_pairs(rooms, wanted_rooms, _overlap_above(least))), len(rooms), len(wanted_rooms))
    yield Count("doors", len(_pairs(doors, wanted_doors, door_quality)), len(doors), len(wanted_doors))
    yield Count(
        "footprint", overlap(*(shapely.union_all([room.shape for room in side]) for side in (rooms, wanted_rooms)))
    )
    if not is_aligned:
        yield Count("valid", _is_valid(result, truth, metre))

    is_direct, is_wanted_direct = _are_direct(rooms, result, metre), _are_direct(wanted_rooms, truth, metre)
    if is_aligned:
        shift = _best_shift(rooms, wanted_rooms, metre)
        rooms, doors = (
            [item._replace(shape=affinity.translate(item.shape, *shift)) for item in items] for items in (rooms, doors)
        )
    matches = _pairs(rooms, wanted_rooms, _overlap_above(RIGHT))
    yield from _rates("room", [True] * len(rooms), [True] * len(wanted_rooms), matches)
    yield from _rates("direct", is_direct, is_wanted_direct, matches)
    yield from _rates("indirect", [not one for one in is_direct], [not one for one in is_wanted_direct], matches)
    yield from _rates(
        "door", [True] * len(doors), [True] * len(wanted_doors), _pairs(doors, wanted_doors, door_quality)
    )


def _rates(name: str, found: list[bool], wanted: list[bool], matches: list[tuple[int, int]]) -> Iterator[Count]:
    precise, recalled = sum(found[i] for i, _ in matches), sum(wanted[j] for _, j in matches)
    yield Count(f"{name}_P", precise, sum(found), sum(found))
    yield Count(f"{name}_R", recalled, sum(wanted), sum(wanted))
    yield Count(f"{name}_F1", (precise + recalled) / 2, sum(found), sum(wanted))


def _hidden(plan: Drawing, kind: str) -> list[Item]:
    """Rooms of type `other` are mostly shafts, and are not scored."""
    return [item for item in plan.select(kind) if item.members.get("inferred") and item.type != "other"]


def _overlap_above(least: float) -> Callable[[Item, Item], float]:
    return lambda found, wanted: overlap(found.shape, wanted.shape) - least


def _pairs(found: list[Item], wanted: list[Item], quality: Callable[[Item, Item], float]) -> list[tuple[int, int]]:
    possible = [
        Match(quality(one, other), frozenset([i]), frozenset([j]))
        for (i, one), (j, other) in product(enumerate(found), enumerate(wanted))
        if one.type == other.type
    ]
    return [(min(match.found), min(match.wanted)) for match in best_matches(m for m in possible if m.quality > 0)]


def _are_direct(rooms: list[Item], plan: Drawing, metre: float) -> list[bool]:
    given = shapely.multipoints(
        [door.shape.centroid for door in plan.select("door") if not door.members.get("inferred")] or []
    )
    return [bool(room.shape.dwithin(given, 2 * TOUCHING_METRES * metre)) for room in rooms]


def _best_shift(rooms: list[Item], wanted: list[Item], metre: float) -> tuple[float, float]:
    steps = np.linspace(-1, 1, SHIFT_STEPS) * FARTHEST_SHIFT_METRES * metre
    shifts = np.array(sorted(product(steps, steps), key=lambda shift: np.hypot(*shift)))
    hits = np.zeros(len(shifts))
    for room in rooms:
        near = [other.shape for other in wanted if other.type == room.type and other.shape.dwithin(room.shape, metre)]
        if near:
            moved = np.array([shapely.transform(room.shape, shift.__add__) for shift in shifts])
            shared = shapely.area(shapely.intersection(moved[:, None], near))
            hits += (shared > RIGHT * (room.shape.area + shapely.area(near) - shared)).any(axis=1)
    x, y = shifts[hits.argmax()]
    return float(x), float(y)


def _is_valid(result: Drawing, truth: Drawing, metre: float) -> bool:
    """The given rooms are unchanged, none overlap, and there are new ones, each with a door."""
    rooms, added, doors = result.select("room"), _hidden(result, "room"), result.area_of("door")
    given = [room for room in truth.select("room") if not room.members.get("inferred")]
    return (
        all(any(overlap(one.shape, room.shape) > KEPT for room in rooms) for one in given)
        and sum(room.shape.area for room in rooms) <= 1.002 * result.area_of("room").area
        and bool(added)
        and all(room.shape.dwithin(doors, TOUCHING_METRES * metre) for room in added)
    )
