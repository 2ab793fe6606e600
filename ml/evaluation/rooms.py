"""Figures for rooms: against outlines (rooms, tight, typed, flawless), or against marked points (spaces, named)."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from ml.evaluation.counts import Count, Match, best_matches
from ml.evaluation.drawings import Drawing, Item, overlap

LOOSE_OVERLAP, TIGHT_OVERLAP = 0.5, 0.85
# Shares of the whole floor under which a room is not held against a result.
SPECK, UNMARKED_SPECK = 0.004, 0.01
ZONE_FAMILIES = {"living", "dining", "kitchen", "hall", "study", "bedroom"}


def room_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    """An open plan may match as one room or zone by zone."""
    wanted = truth.select("room")
    is_typed = any(room.allowed for room in wanted)
    # Labellers who give no types leave terraces out too.
    found = [room for room in result.select("room") if is_typed or room.type != "balcony"]
    speck = SPECK * truth.area_of("room").area
    true_groups = _groups(truth, wanted)
    possible = [
        Match(overlap(outline, true_outline), group, true_group)
        for group, outline in _groups(result, found).items()
        for true_group, true_outline in true_groups.items()
        if outline.intersects(true_outline)
    ]
    for figure, least in (("rooms", LOOSE_OVERLAP), ("tight", TIGHT_OVERLAP)):
        matches = best_matches(match for match in possible if match.quality > least)
        invented = _left_over(found, [match.found for match in matches], speck)
        invented += sum(_needless_zones([found[index] for index in m.found], len(m.wanted)) for m in matches)
        missed = _left_over(wanted, [match.wanted for match in matches], speck)
        yield Count(figure, len(matches), len(matches) + invented, len(matches) + missed)
        if figure == "rooms":
            yield Count("flawless", not invented and not missed)
        if figure == "rooms" and is_typed:
            verdicts = [
                _largest([found[index] for index in sorted(match.found)]).family in allowed
                for match in matches
                if (allowed := set().union(*(wanted[index].allowed for index in match.wanted)))
            ]
            yield Count("typed", sum(verdicts), len(verdicts) + invented, len(verdicts) + missed)


def space_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    """A space is found if rooms cover all its points, and hold no other space's."""
    spaces, floor = truth.select("space"), result.area_of("room")
    rooms = [(room, [s for s in spaces if room.shape.intersects(s.shape)]) for room in result.select("room")]
    wrong = sum(len(held) > 1 or (not held and room.shape.area > UNMARKED_SPECK * floor.area) for room, held in rooms)
    # Dots of rooms round the points would otherwise pass.
    is_full_size = sum(room.shape.area for room, held in rooms if held) > 0.4 * truth.area_of("space").convex_hull.area
    verdicts = []
    for space in spaces if is_full_size else ():
        holders = [(room, held) for room, held in rooms if any(other is space for other in held)]
        if floor.covers(space.shape) and all(len(held) == 1 for _, held in holders):
            verdicts.append(_largest([room for room, _ in holders]).family in space.allowed)
    yield Count("spaces", len(verdicts), len(verdicts) + wrong, len(spaces))
    yield Count("named", sum(verdicts), len(verdicts) + wrong, len(spaces))


def _groups(drawing: Drawing, rooms: list[Item]) -> dict[frozenset[int], BaseGeometry]:
    """Every room, and every set of rooms that no wall parts. Distances are in pixels."""
    groups = {frozenset([index]): room.shape for index, room in enumerate(rooms)}
    joined = shapely.union_all([drawing.area_of("separation").buffer(8), *(room.shape.buffer(1.5) for room in rooms)])
    for walkable in shapely.get_parts(joined.difference(drawing.walls).buffer(-3)):
        zones = {i: r.shape for i, r in enumerate(rooms) if walkable.intersection(r.shape).area > 0.3 * r.shape.area}
        if len(zones) > 1:
            groups[frozenset(zones)] = shapely.union_all(list(zones.values()))
    return groups


def _left_over(rooms: list[Item], matched: list[frozenset[int]], speck: float) -> int:
    return sum(rooms[index].shape.area > speck for index in set(range(len(rooms))).difference(*matched))


def _needless_zones(zones: list[Item], true_zones: int) -> int:
    uses = ZONE_FAMILIES.intersection(zone.family for zone in zones)
    return len(zones) - min(len(zones), max(true_zones, len(uses)))


def _largest(rooms: list[Item]) -> Item:
    return max(rooms, key=lambda room: room.shape.area)
