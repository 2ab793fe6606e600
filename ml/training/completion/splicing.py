"""Makes new homes of real ones, by exchanging rectangular blocks of rooms whose doors lead to the same kinds of room.

A few hundred homes are soon learnt by heart. In a spliced home, the rooms that are seen no longer give the rest away.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet
from tqdm import tqdm

from ml.completion.boxes import OPPOSITE, Floats, areas, sizes
from ml.completion.homes import CLASSES, NO_ROOM, WINDOW, Home
from ml.completion.variants import mirrored, moved, part_of, transposed
from ml.synthesis.dice import Dice

SLACK_METRES = 0.1
LEAST_FILLED = 0.95
MOST_STRETCH = 1.25
COPIES, MOST_SPLICES, TRIES = 16, 3, 20
# Exchanged blocks have as many of each, so that no home gains or loses one.
COUNTED = [[CLASSES.index(name) for name in names] for names in (["bathroom"], ["toilet"], ["kitchen", "living_room"])]


class Block(NamedTuple):
    home: Home
    box: Floats
    has_room: NDArray[np.bool_]  # one longer than the rooms: the last stands for NO_ROOM

    @property
    def has_opening(self) -> NDArray[np.bool_]:
        return np.asarray(self.has_room[self.home.opening_rooms].any(axis=1))

    @property
    def ports(self) -> Iterator[tuple[int, int, int]]:
        """Each opening on its edge, with the direction out of the block and the room there."""
        is_inside = self.has_room[self.home.opening_rooms]
        for opening in np.flatnonzero(is_inside.sum(axis=1) == 1).tolist():
            outer = int(is_inside[opening, 0])
            direction = self.home.opening_directions[opening] + 2 * (1 - outer)
            yield opening, int(direction), int(self.home.opening_rooms[opening, outer])

    @property
    def fitting(self) -> Hashable:
        """Equal for blocks that may take each other's place."""
        home = self.home
        doors = {(way, _class(home, room)) for port, way, room in self.ports if home.opening_classes[port] != WINDOW}
        counts = np.bincount(home.room_classes[self.has_room[:-1]], minlength=len(CLASSES))
        return frozenset(doors), tuple(counts[classes].sum() for classes in COUNTED)


def splice_homes(homes: Sequence[Home], seed: int) -> Iterator[Home]:
    """A home for which nothing fits comes as it is, so that odd homes keep their share."""
    dice = Dice(f"{seed} splices")
    stock: dict[Hashable, list[Block]] = defaultdict(list)
    for home in homes:
        for turn in (mirrored, transposed) * 4:
            home = turn(home)
            for block in _blocks(home):
                stock[block.fitting].append(block)
    stocked_sizes = {key: np.log(sizes(np.array([block.box for block in blocks]))) for key, blocks in stock.items()}

    def spliced(home: Home) -> Home:
        blocks = _blocks(home)
        for old in dice.choices(blocks, [int(block.has_room.sum()) for block in blocks], k=TRIES) if blocks else ():
            if (key := old.fitting) in stock:
                stretches = np.abs(stocked_sizes[key] - np.log(sizes(old.box))).max(axis=1)
                # One of exactly this size is the block itself.
                alike = np.flatnonzero((stretches > 1e-6) & (stretches < np.log(MOST_STRETCH))).tolist()
                if alike and (result := _exchanged(old, stock[key][dice.choice(alike)])):
                    return result
        return home

    for home in tqdm([*homes] * COPIES, "Splicing", unit="home"):
        for _ in range(dice.randint(1, MOST_SPLICES)):
            home = spliced(home)
        yield home


def _blocks(home: Home) -> list[Block]:
    rooms = home.room_boxes
    boxes = np.maximum(rooms[:, None], rooms)[np.triu_indices(len(rooms))]
    is_inside = np.asarray((rooms <= boxes[:, None] + SLACK_METRES).all(axis=-1))
    is_filled = is_inside @ (areas(rooms) * home.room_masks.mean(axis=(1, 2))) > LEAST_FILLED * areas(boxes)
    is_room = home.room_classes != CLASSES.index("other")  # else a shaft
    counts = is_inside[:, is_room].sum(axis=1)
    is_block = is_filled & (counts > 1) & (counts < is_room.sum())
    return [
        Block(home, rooms[has_room].max(axis=0), np.append(has_room, False))
        for has_room in np.unique(is_inside[is_block], axis=0)
    ]


def _exchanged(old: Block, new: Block) -> Home | None:
    """The old block's home with the new block in its place, unless a door would lead astray."""
    zoom = np.tile(sizes(old.box) / sizes(new.box), 2)
    donor = moved(new.home, lambda boxes: old.box + zoom * (boxes - new.box))
    rest = part_of(old.home, ~old.has_room[:-1], ~old.has_opening)
    is_kept = new.has_opening
    beyond = np.full(len(is_kept), NO_ROOM)
    for port, direction, former in new.ports:
        room = _room_beyond(rest, donor.opening_boxes[port], direction)
        if room is not None and _class(rest, room) == _class(donor, former):
            beyond[port] = room
        elif donor.opening_classes[port] == WINDOW:
            is_kept[port] = False
        else:
            return None
    block, first = part_of(donor, new.has_room[:-1], is_kept), len(rest.room_boxes)
    block = block._replace(
        edge_rooms=first + block.edge_rooms,
        opening_rooms=np.where(block.opening_rooms == NO_ROOM, beyond[is_kept, None], first + block.opening_rooms),
    )
    pairs: Iterable[Any] = zip(rest, block, strict=True)
    whole = Home._make(np.concatenate(pair) for pair in pairs)
    return whole if _pieces(whole) <= _pieces(old.home) else None


def _room_beyond(home: Home, opening: Floats, direction: int) -> int | None:
    """None where the opening straddles the end of a wall."""
    shared = sizes(np.minimum(home.edge_boxes, opening))
    along, across, width = shared[:, 1 - direction % 2], shared[:, direction % 2], sizes(opening).max()
    is_touched = (home.edge_directions == OPPOSITE[direction]) & (across > -SLACK_METRES) & (along > 0)
    if not is_touched.any():
        return NO_ROOM
    covering = home.edge_rooms[is_touched & (along > width - SLACK_METRES / 2)]
    return int(covering[0]) if len(covering) else None


def _class(home: Home, room: int) -> int:
    return NO_ROOM if room == NO_ROOM else int(home.room_classes[room])


def _pieces(home: Home) -> int:
    groups = DisjointSet(range(len(home.room_boxes)))
    for pair in home.opening_rooms[home.opening_classes != WINDOW].tolist():
        if NO_ROOM not in pair:
            groups.merge(*pair)
    return int(groups.n_subsets)
