"""A home moved, mirrored or cut down, without going back to its floor."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ml.completion.boxes import MIRRORED, Floats, areas
from ml.completion.homes import NO_ROOM, Home

TRANSPOSED = np.array([1, 0, 3, 2])  # x for y


def moved(home: Home, move: Callable[[Floats], Floats]) -> Home:
    boxes = move(home.room_boxes)
    return home._replace(
        room_boxes=boxes,
        room_areas=home.room_areas * areas(boxes) / areas(home.room_boxes),
        edge_boxes=move(home.edge_boxes),
        opening_boxes=move(home.opening_boxes),
    )


def mirrored(home: Home) -> Home:
    is_sideways = home.opening_directions[:, None] == 0
    return moved(home, lambda boxes: boxes[:, MIRRORED])._replace(
        room_masks=home.room_masks[:, :, ::-1],
        edge_directions=MIRRORED[home.edge_directions],
        opening_rooms=np.where(is_sideways, home.opening_rooms[:, ::-1], home.opening_rooms),
    )


def transposed(home: Home) -> Home:
    return moved(home, lambda boxes: boxes[:, TRANSPOSED])._replace(
        room_masks=home.room_masks.transpose(0, 2, 1),
        edge_directions=TRANSPOSED[home.edge_directions],
        opening_directions=TRANSPOSED[home.opening_directions],
    )


def part_of(home: Home, has_room: NDArray[np.bool_], has_opening: NDArray[np.bool_]) -> Home:
    numbers = np.append(np.where(has_room, has_room.cumsum() - 1, NO_ROOM), NO_ROOM)
    has_edge = has_room[home.edge_rooms]
    return Home(
        *(field[has_room] for field in home[:4]),  # type: ignore[arg-type]
        *(field[has_edge] for field in home[4:7]),
        *(field[has_opening] for field in home[7:]),
    )._replace(edge_rooms=numbers[home.edge_rooms[has_edge]], opening_rooms=numbers[home.opening_rooms[has_opening]])
