"""Makes a training case of a whole home: stretched, mirrored, partly hidden, and sometimes badly measured."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from ml.completion.boxes import Floats, centres, sizes
from ml.completion.hints import BATHROOMS, BEDROOMS, Hints
from ml.completion.homes import CLASSES, MASK_SIZE, NO_ROOM, WINDOW, Home
from ml.completion.tokens import Arrays, tokenise
from ml.completion.variants import mirrored, moved, part_of
from ml.completion.visibility import visible_rooms
from ml.plan.areas import NOT_LIVING_SPACE
from ml.synthesis.dice import Dice

JOBS = {"direct": 1, "indirect": 2, "doors": 3}
NOISY_SHARE, DOORLESS_SHARE, LARGE_SHARE, HINT_SHARE = 0.15, 0.06, 0.12, 0.07
WINDOWLESS_SHARE, WHOLE_SHARE = 0.2, 0.02
STRETCH, RIPPLE = 0.06, 0.12
JAMB_METRES = 0.03


class Targets(NamedTuple):
    """Each is (batch, targets, ...). A room behind several visible doors is listed for each."""

    jobs: Tensor  # from JOBS; 0 pads
    classes: Tensor
    boxes: Tensor
    masks: Tensor
    entries: Tensor  # the middle of the door that leads to it
    is_repeat: Tensor


def draw_case(home: Home, dice: Dice) -> tuple[Arrays, Arrays]:
    """The fields of `Tokens` and of `Targets`."""
    home = _stretched(mirrored(home) if dice.chance(0.5) else home, dice.arrays())
    most = len(home.room_boxes)
    count = dice.randint(1, most) if dice.chance(LARGE_SHARE) else dice.randint(2, max(2, min(5, most - 2)))
    is_seen = np.zeros(most + 1, np.bool_)  # the last stands for NO_ROOM
    is_seen[list(range(most)) if dice.chance(WHOLE_SHARE) else visible_rooms(home, dice, count)] = True
    has_known_doors = is_seen.copy()
    if dice.chance(DOORLESS_SHARE):
        has_known_doors &= dice.arrays().random(most + 1) < dice.choice((0, 0.5))
    is_given = np.asarray(has_known_doors[home.opening_rooms].any(axis=1))
    if dice.chance(WINDOWLESS_SHARE):
        is_given &= home.opening_classes != WINDOW
    is_noisy = dice.chance(NOISY_SHARE)
    if is_noisy and len(is_given) and dice.chance(0.4):
        is_given[dice.randrange(len(is_given))] = False
    partial = part_of(home, is_seen[:-1], is_given)
    boundary = home.room_boxes.max(axis=0) if dice.chance(HINT_SHARE) else None
    noisy = _mismeasured(partial, dice) if is_noisy else partial
    tokens = tokenise(noisy, _hints(home, dice), has_known_doors[is_seen], boundary)
    return tokens, _targets(home, is_seen, is_given)


def _stretched(home: Home, random: np.random.Generator) -> Home:
    """Each metre of each axis grows by its own amount, so that sizes change while walls stay in line."""
    knots = np.arange(-40, 41) * 1.5
    growth = (
        random.normal(0, STRETCH / 2) + random.normal(0, STRETCH, (2, 1)) + random.normal(0, RIPPLE, (2, len(knots)))
    )
    places = np.cumsum(1.5 * np.exp(growth), axis=1)
    places -= places[:, 40:41]
    origin = centres(home.room_boxes.max(axis=0)) + random.uniform(0, 1.5, 2)

    def warped(boxes: Floats) -> Floats:
        result = np.empty_like(boxes)
        for axis in (0, 1):
            result[:, axis::2] = np.interp(boxes[:, axis::2] * (1, -1) - origin[axis], knots, places[axis]) * (1, -1)
        return result

    home = moved(home, warped)
    # Exact jambs would let the network know a home again by its doors.
    is_jamb = np.arange(4) % 2 != home.opening_directions[:, None]
    return home._replace(opening_boxes=home.opening_boxes + random.normal(0, JAMB_METRES, is_jamb.shape) * is_jamb)


def _mismeasured(home: Home, dice: Dice) -> Home:
    """Shifts and resizes each room, with its doors, as a reconstruction from panoramas does."""
    random, count = dice.arrays(), len(home.room_boxes)
    shifts = random.normal(0, dice.uniform(0.01, 0.08), (count, 2))
    growth = random.normal(0, dice.choice((0.005, 0.03)), (count, 2))
    shifts -= growth * centres(home.room_boxes)

    def misplaced(boxes: Floats, rooms: NDArray[np.int64]) -> Floats:
        return np.asarray(boxes * np.tile(1 + growth[rooms], 2) + np.hstack([shifts[rooms], -shifts[rooms]]))

    return home._replace(
        room_boxes=misplaced(home.room_boxes, np.arange(count)),
        edge_boxes=misplaced(home.edge_boxes, home.edge_rooms),
        opening_boxes=misplaced(home.opening_boxes, home.opening_rooms.max(axis=1)),
    )


def _hints(home: Home, dice: Dice) -> Hints:
    types = [CLASSES[index] for index in home.room_classes]
    indoors = sum(area for area, name in zip(home.room_areas, types, strict=True) if name not in NOT_LIVING_SPACE)
    share = 0.6 if dice.chance(2 * HINT_SHARE) else 0
    return Hints.model_construct(
        bedrooms=sum(name in BEDROOMS for name in types) if dice.chance(share) else None,
        bathrooms=sum(name in BATHROOMS for name in types) if dice.chance(share) else None,
        square_metres=indoors * dice.uniform(0.97, 1.05) if dice.chance(share) else None,
    )


def _targets(home: Home, is_seen: NDArray[np.bool_], is_given: NDArray[np.bool_]) -> Arrays:
    doors = np.flatnonzero(home.opening_classes != WINDOW)
    middles, sides = centres(home.opening_boxes), home.opening_rooms.tolist()
    found = [
        (JOBS["direct"], room, middles[door])
        for door in doors[is_given[doors]]
        for room in sides[door]
        if room != NO_ROOM and not is_seen[room]
    ]
    direct = {room for _, room, _ in found}
    for room in np.flatnonzero(~is_seen[:-1]).tolist():
        own = [door for door in doors if room in sides[door]]
        if room not in direct and (own or CLASSES[home.room_classes[room]] != "other"):  # else a shaft
            own.sort(key=lambda door: (not direct.intersection(sides[door]), -sizes(home.opening_boxes[door]).max()))
            found.append((JOBS["indirect"], room, middles[own[0]] if own else centres(home.room_boxes[room])))
    rooms, hidden = [room for _, room, _ in found], doors[~is_given[doors]]
    return (
        np.array([job for job, _, _ in found] + [JOBS["doors"]] * len(hidden), np.int64),
        np.concatenate([home.room_classes[rooms], home.opening_classes[hidden]]),
        np.concatenate([home.room_boxes[rooms], home.opening_boxes[hidden]], dtype=np.float32),
        np.concatenate(
            [home.room_masks[rooms].reshape(-1, MASK_SIZE**2), np.ones((len(hidden), MASK_SIZE**2))], dtype=np.float32
        ),
        np.array([entry for _, _, entry in found] + list(middles[hidden]), np.float32).reshape(-1, 2),
        np.array([room in rooms[:place] for place, room in enumerate(rooms)] + [False] * len(hidden), np.bool_),
    )
