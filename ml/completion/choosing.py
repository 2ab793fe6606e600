"""Chooses, from the network's guesses, the set of rooms that is likeliest to be right and that fits together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ml.completion.boxes import MIRRORED, Floats, areas, centres, distances_to_edges, overlaps, sizes
from ml.completion.guesses import ENTRY_METRES, NO_DOOR, Guesses
from ml.completion.homes import CLASSES, ENTRANCE, ROOM_TYPES
from ml.completion.plausibility import plausibility
from ml.plan.document import RoomType

# A guess is right when its overlap with the truth passes the paper's 0.7, and near when it passes 0.5.
RIGHT, NEAR, SOFTNESS = 0.7, 0.5, 0.04
LEAST_COMPARED = 0.2
# The chance of a room behind a door, for a plan to count as partial, and then for the door to be given one.
TELLING_PRESENCE, LEAST_PRESENCE = 0.5, 0.15
TELLING_ROOMS = 1.5  # so many expected rooms make a plan partial, even with no door to them
LEAST_WORTH = 0.38  # of a room behind no given door
DOOR_WORTH = 10.0  # a likely door at its edge makes a room worth more, since a door needs a room behind it
SAME_ROOM = 0.4
CLASH = 5.0
# How much choosing one of these lowers the chance of another.
SECOND: dict[RoomType, float] = {"bathroom": 0.3, "toilet": 0.3, "washroom": 0.3, "kitchen": 0.2, "living_room": 0.2}
ENTERED: tuple[RoomType, ...] = ("corridor", "kitchen", "living_room", "dining_room")
LEAST_HOPE = 0.05
INDIRECT_HOPE = 0.5  # a room beyond the given doors is harder to place
WANTED_BOOST = 4.0
MOST_ROOMS = 24
LEAST_OWED_WORTH = 0.02
DOORWAY_METRES = 0.6

_draws = np.random.default_rng(0).laplace(size=(2, 4))
_draws = np.concatenate([_draws, -_draws]) / np.abs(_draws).mean()
# Closed under turns and mirroring, so that neither changes a choice.
DRAWS = np.concatenate([np.roll(draws, turn, 1) for draws in (_draws, _draws[:, MIRRORED]) for turn in range(4)])


@dataclass
class Choice:
    type: RoomType
    box: Floats
    spread: Floats
    mask: Floats
    confidence: float
    doors: list[int] = field(default_factory=list)  # the given openings that lead into it


@dataclass(frozen=True)
class Shunned:
    """A room not to choose again: its guesses keep this share of their worth."""

    type: RoomType
    box: Floats
    share: float


@dataclass(frozen=True)
class Quota:
    types: tuple[RoomType, ...]
    count: int


class Chooser:
    """Takes the surest room first, then makes every guess that clashes with it less likely, and so on."""

    def __init__(self, guesses: Guesses, unseen_doors: Guesses) -> None:
        self.guesses = guesses._replace(chances=guesses.chances * plausibility(guesses.boxes))
        self.unseen_doors = unseen_doors
        self.entries = _entries(guesses, unseen_doors)
        doors = set(guesses.doors.tolist()) - {NO_DOOR}
        self.presence = {door: guesses.chances[guesses.doors == door].sum() for door in doors}
        is_led_on = max(self.presence.values(), default=0) > TELLING_PRESENCE
        self.expects_rooms = is_led_on or guesses.chances.sum() > TELLING_ROOMS
        # (guesses, guesses): how the first would do if the truth were drawn from the second. Most pairs lie far apart.
        boxes = guesses.boxes.astype(np.float32)
        chosen, true = np.nonzero(overlaps(boxes[:, None], boxes) > LEAST_COMPARED)
        drawn = (guesses.boxes[:, None] + guesses.spreads[:, None] * DRAWS).astype(np.float32)
        shared = overlaps(boxes[chosen, None], drawn[true])
        right, near = (0.5 + 0.5 * np.tanh((shared - least) / (2 * SOFTNESS)).mean(axis=-1) for least in (RIGHT, NEAR))
        self.near, self.worth = np.zeros((2, len(boxes), len(boxes)))
        self.near[chosen, true] = near
        self.worth[chosen, true] = (right + near) / 2 + 0.02 * shared.mean(axis=-1)

    def likeliest(self, types: Iterable[RoomType]) -> RoomType:
        return max(types, key=lambda name: self.guesses.chances[:, CLASSES.index(name)].sum())

    def choose(
        self, shunned: Sequence[Shunned] = (), quotas: Sequence[Quota] = (), needs: Sequence[Sequence[RoomType]] = ()
    ) -> list[Choice]:
        """Each door's likeliest room may be something else, and yet one of them be the room that a home needs."""
        doors, chances = self.guesses.doors, self.guesses.chances[:, : len(ROOM_TYPES)]
        chosen = self._choose(chances.copy(), shunned, quotas)
        for types in needs:
            if any(choice.type in types for choice in chosen):
                continue
            is_needed = np.isin(ROOM_TYPES, types)
            hopes = {door: chances[doors == door][:, is_needed].sum() for door in (*self.presence, NO_DOOR)}
            hopes[NO_DOOR] *= 0 if types == ENTERED else INDIRECT_HOPE
            door = max(hopes, key=hopes.__getitem__)
            if door != NO_DOOR and hopes[door] > LEAST_HOPE:
                chances = chances * (is_needed | (doors != door)[:, None])
                chosen = self._choose(chances.copy(), shunned, quotas)
        return chosen

    def another(
        self, room_type: RoomType, chosen: Sequence[Choice], hosts: Floats, shunned: Sequence[Shunned]
    ) -> Choice | None:
        """The likeliest further room of a type, however unlikely, that a door could join to one of the host boxes."""
        guesses, kind = self.guesses, CLASSES.index(room_type)
        favour = self._favour(shunned)
        chances = guesses.chances[:, : len(ROOM_TYPES)] * (favour > 0) * (guesses.doors == NO_DOOR)[:, None]
        for choice in chosen:
            chances *= _fit_beside(guesses, choice)[:, None]
            favour[overlaps(guesses.boxes, choice.box) > SAME_ROOM] = 0
        shared = np.sort(sizes(np.minimum(guesses.boxes[:, None], hosts)))
        is_joined = (shared > (-ENTRY_METRES, DOORWAY_METRES)).all(axis=-1).any(axis=-1)
        worth = self.worth @ chances[:, kind] * favour[:, kind] * is_joined
        if worth.max(initial=0) < LEAST_OWED_WORTH:
            return None
        return self._blend(int(worth.argmax()), kind, chances, chances)

    def _favour(self, shunned: Sequence[Shunned]) -> Floats:
        favour = np.ones((len(self.guesses.boxes), len(ROOM_TYPES)))
        for room in shunned:
            favour[overlaps(self.guesses.boxes, room.box) > NEAR, CLASSES.index(room.type)] *= room.share
        return favour

    def _choose(self, chances: Floats, shunned: Sequence[Shunned], quotas: Sequence[Quota]) -> list[Choice]:
        guesses, favour = self.guesses, self._favour(shunned)
        waiting = sorted(door for door, chance in self.presence.items() if chance > LEAST_PRESENCE)
        entries = self.entries.copy()
        chosen: list[Choice] = []
        while len(chosen) < MOST_ROOMS:
            weights = favour * _within(quotas, chosen)
            options = []
            for door in waiting or [NO_DOOR]:
                if (is_own := guesses.doors == door).any():
                    own = chances * is_own[:, None]
                    own *= 1 if door == NO_DOOR else self.presence[door] / max(own.sum(), 1e-9)
                    worth = np.zeros_like(own)
                    worth[is_own] = self.worth[np.ix_(is_own, is_own)] @ own[is_own] * weights[is_own]
                    if door == NO_DOOR:
                        worth *= (1 + DOOR_WORTH * entries.max(axis=1, initial=0))[:, None]
                    options.append((worth.max(), door, *np.unravel_index(worth.argmax(), worth.shape), own))
            if not options:
                break
            best, door, guess, kind, own = max(options, key=lambda option: option[0])
            if door == NO_DOOR and best < LEAST_WORTH:
                break
            if best < 1e-4:  # everything that could lie behind the remaining doors was turned down
                waiting = []
                continue
            choice = self._blend(int(guess), int(kind), chances * (favour > 0), own)
            is_same = (overlaps(guesses.boxes, choice.box) > SAME_ROOM)[:, None]
            choice.doors = [
                other
                for other in waiting
                if other == door
                or (chances * is_same)[guesses.doors == other].sum() > chances[guesses.doors == other].sum() / 2
            ]
            waiting = [other for other in waiting if other not in choice.doors]
            chances *= _fit_beside(guesses, choice)[:, None]
            chances[:, kind] *= SECOND.get(choice.type, 1)
            favour *= ~is_same
            if door == NO_DOOR:
                entries[:, entries[guess] > 0] = 0
            chosen.append(choice)
        return chosen

    def _blend(self, guess: int, kind: int, chances: Floats, own: Floats) -> Choice:
        """Averages the guesses that agree with the chosen one, trusting each side by its spread."""
        boxes, spreads = self.guesses.boxes, self.guesses.spreads
        shares = (chances[:, kind] + 1e-9) * np.clip((overlaps(boxes, boxes[guess]) - 0.5) / 0.25, 0, 1)
        shares[guess] += 1e-9
        trust = shares[:, None] / spreads
        box = (trust * boxes).sum(axis=0) / trust.sum(axis=0)
        mask = np.average(self.guesses.masks, axis=0, weights=shares)
        confidence = min(0.99, float(self.near[guess] @ own[:, kind]))
        return Choice(ROOM_TYPES[kind], box, shares.sum() / trust.sum(axis=0), mask, confidence)


def _entries(rooms: Guesses, doors: Guesses) -> Floats:
    """(rooms, doors): the chance of an inner door about there, if that is on the room's edge."""
    middles = centres(doors.boxes)
    distances = np.linalg.norm(middles[:, None] - middles, axis=-1)
    chances = np.exp(-((distances / ENTRY_METRES) ** 2) / 2) @ (doors.chances.sum(axis=1) - doors.chances[:, ENTRANCE])
    return np.asarray(chances * (distances_to_edges(rooms.boxes, middles) < ENTRY_METRES))


def _within(quotas: Sequence[Quota], chosen: list[Choice]) -> Floats:
    counts, weights = Counter(choice.type for choice in chosen), np.ones(len(ROOM_TYPES))
    for quota in quotas:
        is_full = sum(counts[name] for name in quota.types) >= quota.count
        weights[[CLASSES.index(name) for name in quota.types]] = 0 if is_full else WANTED_BOOST
    return weights


def _fit_beside(guesses: Guesses, choice: Choice) -> Floats:
    """Boxes may overlap only where the larger room leaves part of its box empty."""
    own, others = areas(choice.box), areas(guesses.boxes)
    shared = areas(np.minimum(guesses.boxes, choice.box))
    spare = np.where(others > own, others * (1 - guesses.masks.mean(axis=(1, 2))), own * (1 - choice.mask.mean()))
    return np.asarray(np.exp(-CLASH * ((shared - spare) / (np.minimum(own, others) + 1e-6) - 0.15).clip(0)))
