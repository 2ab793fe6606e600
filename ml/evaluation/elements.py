"""Figures for walls, openings, symbols and scale."""

from collections.abc import Iterator
from typing import get_args

import numpy as np
import shapely

from ml.evaluation.counts import Count, Match, best_matches
from ml.evaluation.drawings import Drawing, Item, overlap
from ml.plan.document import PrintedSource

OPENING_KINDS = ("door", "window", "opening")
OPENING_REACH = 0.01  # of the plan's longer side
SCORED_SYMBOLS = {"bed", "sofa", "dining_table", "cooker", "toilet", "bathtub"}
READ = get_args(PrintedSource)


def wall_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    """Openings are left out, since labellers differ on whether a wall runs through them."""
    openings = shapely.union_all([item.shape.buffer(2) for item in truth.select(*OPENING_KINDS)])
    yield Count("walls", overlap(result.walls.difference(openings), truth.walls.difference(openings)))


def opening_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    found, wanted, rooms = result.select("door", "window"), truth.select(*OPENING_KINDS), truth.select("room")
    plan = truth.area_of("room") if rooms else truth.area_of("wall", *OPENING_KINDS)
    reach = OPENING_REACH * float(np.ptp(np.reshape(plan.bounds, (2, 2)), axis=0).max())
    matches = best_matches(
        Match(-opening.shape.centroid.distance(true.shape.centroid), frozenset([i]), frozenset([j]))
        for i, opening in enumerate(found)
        for j, true in enumerate(wanted)
        if true.shape.distance(opening.shape.centroid) < reach and _could_be(opening, true)
    )
    invented = 0
    for index in set(range(len(found))).difference(*(match.found for match in matches)):
        middle = found[index].shape.centroid
        is_between_rooms = sum(room.shape.distance(middle) < 2 * reach for room in rooms) > 1
        # A bare doorway is often left unlabelled.
        invented += not (found[index].type == "open" and is_between_rooms and truth.walls.disjoint(middle))
    yield Count("openings", len(matches), len(matches) + invented, len(wanted))


def _could_be(opening: Item, true: Item) -> bool:
    is_bare = opening.type == "open" and true.type != "open"
    width = 2 * shapely.minimum_bounding_radius(true.shape)
    is_of_its_kind = true.kind == "opening" or (true.kind == opening.kind and not is_bare)
    return bool(is_of_its_kind and 0.4 * width < opening.shape.length < 2 * width)


def symbol_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    found, wanted = ([s for s in drawing.select("symbol") if s.type in SCORED_SYMBOLS] for drawing in (result, truth))
    matches = best_matches(
        Match(-true.shape.distance(symbol.shape.centroid), frozenset([i]), frozenset([j]))
        for i, symbol in enumerate(found)
        for j, true in enumerate(wanted)
        if symbol.type == true.type and symbol.shape.intersects(true.shape)
    )
    yield Count("symbols", len(matches), len(found), len(wanted))


def scale_counts(result: Drawing, truth: Drawing) -> Iterator[Count]:
    found, wanted = result.data.get("metres_per_pixel"), truth.data.get("metres_per_pixel")
    known_from = truth.data.get("scale_evidence", truth.data.get("scale_source"))
    if known_from == "estimated":
        return
    error = abs(found - wanted) / wanted if found and wanted else 1
    if known_from in READ:
        yield from (Count(f"scale{percent}", 100 * error <= percent) for percent in (2, 5, 10))
    elif wanted:
        yield Count("guess10", error <= 0.1)
    if result.data.get("scale_source") in READ and (wanted or known_from == "nothing printed"):
        yield Count("trusted", error <= 0.1)
