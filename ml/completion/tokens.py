"""What the network sees of a partial home: one token for each wall face, opening and room."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from ml.completion.boxes import Floats, Integers, sizes
from ml.completion.hints import BATHROOMS, BEDROOMS, Hints
from ml.completion.homes import CLASSES, ENTRANCE, NO_ROOM, ROOM_TYPES, Home, onward_doors

MOST_COUNTED = 4
CONTEXT_SIZE = len(ROOM_TYPES) + 3 + 2 * (MOST_COUNTED + 1) + 2


class Kind(IntEnum):
    """The paper's branches are EDGE (rooms), the three openings (doors) and the two rooms (both)."""

    PADDING = 0
    EDGE = 1
    INNER_OPENING = 2
    OUTER_OPENING = 3
    DOOR_ONWARD = 4  # nobody has seen what lies behind it
    ROOM = 5
    ROOM_WITH_UNKNOWN_DOORS = 6
    HOME = 7
    BOUNDARY = 8


class Tokens(NamedTuple):
    """Each is (batch, tokens, ...), but for the context."""

    boxes: Tensor
    directions: Tensor  # each token sees the others from its own frame, so turning the plan changes nothing
    kinds: Tensor
    classes: Tensor
    owner_classes: Tensor
    rooms: Tensor  # (batch, tokens, 2): the rooms that it belongs to
    context: Tensor  # (batch, CONTEXT_SIZE)


Arrays = Sequence[NDArray[np.generic]]


def tokenise(home: Home, hints: Hints, has_known_doors: NDArray[np.bool_], boundary: Floats | None = None) -> Arrays:
    """The fields of `Tokens`, for one home. The token of the home as a whole comes first."""
    # The public layouts call Japanese rooms bedrooms, so that is all that the network knows of them.
    is_japanese = home.room_classes == CLASSES.index("japanese_room")
    home = home._replace(room_classes=np.where(is_japanese, CLASSES.index("bedroom"), home.room_classes))
    # An opening faces away from its later room, so outwards if it has only one, and the same way in a turned plan.
    is_backward = home.opening_rooms[:, 0] < home.opening_rooms[:, 1]
    opening_rooms = np.where(is_backward[:, None], home.opening_rooms[:, ::-1], home.opening_rooms)
    opening_directions = home.opening_directions + 2 * is_backward
    opening_kinds = np.where(opening_rooms[:, 1] == NO_ROOM, Kind.OUTER_OPENING, Kind.INNER_OPENING)
    opening_kinds[onward_doors(home)] = Kind.DOOR_ONWARD
    room_directions = _room_directions(home)
    wholes = np.stack([home.room_boxes.max(axis=0)] + ([] if boundary is None else [boundary]))
    largest = np.full(len(wholes), home.room_areas.round(4).argmax())
    owners = np.concatenate([largest, np.arange(len(room_directions)), home.edge_rooms, opening_rooms[:, 0]])
    rooms = np.stack([owners, np.concatenate([owners[: len(owners) - len(opening_rooms)], opening_rooms[:, 1]])], 1)
    rooms[: len(wholes)] = NO_ROOM
    kinds = [
        np.array([Kind.HOME, Kind.BOUNDARY][: len(wholes)]),
        np.where(has_known_doors, Kind.ROOM, Kind.ROOM_WITH_UNKNOWN_DOORS),
        np.full(len(home.edge_rooms), Kind.EDGE),
        opening_kinds,
    ]
    classes = home.room_classes[owners]
    return (
        np.concatenate([wholes, home.room_boxes, home.edge_boxes, home.opening_boxes]).astype(np.float32),
        np.concatenate([room_directions[largest], room_directions, home.edge_directions, opening_directions]),
        np.concatenate(kinds),
        np.concatenate([classes[: len(owners) - len(opening_rooms)], home.opening_classes]),
        classes,
        rooms,
        _context(home, hints),
    )


def padded[Batch: tuple[Tensor, ...]](batch_type: type[Batch], samples: Sequence[Arrays]) -> Batch:
    """Stacks samples, filling the shorter ones with zeros."""
    fields = []
    for arrays in zip(*samples, strict=True):
        field = np.zeros((len(arrays), max(1, *map(len, arrays)), *arrays[0].shape[1:]), arrays[0].dtype)
        for row, array in zip(field, arrays, strict=True):
            row[: len(array)] = array
        fields.append(torch.from_numpy(field))
    return batch_type(*fields)


def _room_directions(home: Home) -> Integers:
    """Towards each room's widest opening."""
    directions = np.zeros(len(home.room_boxes), np.int64)
    for opening in sizes(home.opening_boxes).max(axis=1).round(4).argsort(kind="stable"):
        for side, room in enumerate(home.opening_rooms[opening]):
            if room != NO_ROOM:
                directions[room] = home.opening_directions[opening] + 2 * side
    return directions


def _context(home: Home, hints: Hints) -> NDArray[np.float32]:
    counts = np.bincount(home.room_classes, minlength=len(ROOM_TYPES))
    area = home.room_areas.sum()
    parts: list[ArrayLike] = [
        np.sqrt(counts),
        [(home.opening_classes == ENTRANCE).any(), np.log(area / 25), np.log(counts.sum() / 3)],
    ]
    for wanted, types in ((hints.bedrooms, BEDROOMS), (hints.bathrooms, BATHROOMS)):
        missing = (
            -1 if wanted is None else np.clip(wanted - sum(counts[CLASSES.index(t)] for t in types), 0, MOST_COUNTED)
        )
        parts.append(np.arange(MOST_COUNTED + 1) == missing)
    indoors = (
        area - home.room_areas[np.isin(home.room_classes, [CLASSES.index("balcony"), CLASSES.index("garage")])].sum()
    )
    parts.append([0, 0] if hints.square_metres is None else [1, np.sqrt(max(0, hints.square_metres - indoors) / 10)])
    return np.concatenate(parts).astype(np.float32)
