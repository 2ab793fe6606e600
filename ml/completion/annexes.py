"""Finds a place for a room that a home lacks and the network did not offer."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from ml.completion.boxes import Floats, areas, overlaps, sizes, to_bounds
from ml.completion.choosing import NEAR, Choice, Shunned
from ml.completion.doors import THROUGH
from ml.completion.homes import MASK_SIZE, ROOM_TYPES
from ml.completion.site import Site
from ml.plan.document import RoomType

SHORTEST_WALL_METRES = 0.9
PROPORTIONS = (0.5, 0.8, 1.25)  # of depth to width
LEAST_FREE = 0.6
SPREAD_METRES = 0.2
CONFIDENCE = 0.05
ALREADY_INFERRED = 0.15  # a new door is likelier in a room that nobody has seen


def annex(
    site: Site, room_type: RoomType, square_metres: float, hosts: NDArray[np.bool_], shunned: Sequence[Shunned]
) -> Choice | None:
    """Against one of the host rooms, on free ground, and keeping the home compact."""
    home = site.home
    boxes, appeals = [], []
    for edge, room, direction in zip(home.edge_boxes, home.edge_rooms, home.edge_directions, strict=True):
        through = THROUGH.get(ROOM_TYPES[home.room_classes[room]], 0)
        if hosts[room] and sizes(edge).max() > SHORTEST_WALL_METRES:
            found = [box for ratio in PROPORTIONS for box in _against(edge, direction, square_metres, ratio)]
            boxes += found
            appeals += [2 * through + ALREADY_INFERRED * (not site.has_known_doors[room])] * len(found)
    if not boxes:
        return None
    candidates = np.array(boxes)
    shapes = shapely.box(*to_bounds(candidates).T)
    barred = shapely.union_all([site.taken, *site.outside.values()])
    ground = shapes if site.boundary is None else shapely.intersection(shapes, site.boundary)
    free = np.asarray(shapely.area(shapely.difference(ground, barred))) / square_metres
    whole = home.room_boxes.max(axis=0)
    sprawl = (areas(np.maximum(candidates, whole)) - areas(whole)) / square_metres
    scores = 2 * free + np.array(appeals) - 0.15 * sprawl * (site.boundary is None)
    for other in (other for other in shunned if other.type == room_type):
        scores += np.log(other.share + 1e-9) / 4 * (overlaps(candidates, other.box) > NEAR / 2)
    scores[free < LEAST_FREE] = -np.inf
    if scores.max() < -1:
        return None
    return Choice(
        room_type, candidates[scores.argmax()], np.full(4, SPREAD_METRES), np.ones((MASK_SIZE,) * 2), CONFIDENCE
    )


def _against(edge: Floats, direction: int, square_metres: float, ratio: float) -> list[Floats]:
    """Boxes on the outside of a wall: flush with either end of it, in its middle, or reaching just past a corner."""
    depth = (square_metres * ratio) ** 0.5
    width = square_metres / depth
    front, right, _, left = np.roll(edge, -direction)
    rights = (right, width - left, (right - left + width) / 2, right + width - 1.1, 1.1 - left)
    return [np.roll([front + depth, side, -front, width - side], direction) for side in rights]
