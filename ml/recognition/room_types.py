"""Decides each room's type from its name, its symbols, the network's view, its shape and its neighbours."""

import math

import numpy as np
from numpy.typing import NDArray

from ml.plan.document import RoomType
from ml.recognition.classes import ROOM_TYPES
from ml.recognition.contents import Space

# Everything here is added to the log of the network's belief.
Evidence = dict[RoomType, float]
NAME, SHORT_NAME = 9.0, 5.0
SYMBOLS: dict[str, Evidence] = {
    "bed": {"bedroom": 2.5},
    "sofa": {"living_room": 2.0},
    "dining_table": {"living_room": 0.8, "dining_room": 1.2, "kitchen": 0.8, "balcony": 0.8},
    "cooker": {"kitchen": 2.5, "living_room": 2.0},
    "toilet": {"bathroom": 2.5, "toilet": 2.5},
    "bathtub": {"bathroom": 2.0},
    "shower": {"bathroom": 1.0},
    "car": {"garage": 3.0},
    "stairs": {"stairs": 1.0, "corridor": 1.0, "living_room": 0.5},
}
# Square metres. Beyond its range a type grows unlikely.
USUAL_AREAS: dict[RoomType, tuple[float, float]] = {
    "living_room": (11, 200), "dining_room": (6, 30), "kitchen": (3, 18), "bedroom": (6, 28), "japanese_room": (6, 20),
    "study": (4, 20), "bathroom": (1.5, 11), "washroom": (1.2, 6), "toilet": (0.7, 3), "corridor": (1.2, 25),
    "stairs": (1.2, 12), "closet": (0.1, 6), "utility": (1, 12), "balcony": (1.2, 200), "garage": (11, 80),
    "other": (0.1, 200),
}  # fmt: skip
OUT_OF_RANGE = 3.0
DEAD_END: Evidence = {"corridor": -1.5}
THOROUGHFARE: Evidence = {"corridor": 1.2, "living_room": 0.6, "bathroom": -1, "closet": -1.5, "bedroom": -0.8}
GLAZED: Evidence = {"closet": -1.2, "corridor": -0.5}
WINDOWLESS: Evidence = {"bedroom": -1.2, "living_room": -1.2}
UNRAILED: Evidence = {"balcony": -0.7}
SECOND_OF_ITS_KIND: Evidence = {"living_room": -1.5, "kitchen": -1.5}


def type_rooms(spaces: list[Space], seen: list[NDArray[np.float32]], metres_per_unit: float) -> list[float]:
    """Sets the rooms' types, and returns how sure each is. `seen` is the network's belief in each type."""
    scores = [
        np.log(belief + 0.01) + _evidence(space, metres_per_unit) for space, belief in zip(spaces, seen, strict=True)
    ]
    for use, penalty in SECOND_OF_ITS_KIND.items():
        column = ROOM_TYPES.index(use)
        leads = [score[column] - np.delete(score, column).max() for score in scores]
        for score, lead in zip(scores, leads, strict=True):
            score[column] += penalty * (lead < max(leads))
    for space, score in zip(spaces, scores, strict=True):
        space.room.type = ROOM_TYPES[score.argmax()]
    return [float(1 / np.exp(score - score.max()).sum()) for score in scores]


def _evidence(space: Space, metres_per_unit: float) -> NDArray[np.float64]:
    area = space.outline.area * metres_per_unit**2
    found: list[Evidence] = [SYMBOLS.get(kind, {}) for kind in {symbol.type for symbol in space.symbols}]
    found.append(
        {
            use: -OUT_OF_RANGE * max(0, math.log(low / area), math.log(area / high))
            for use, (low, high) in USUAL_AREAS.items()
        }
    )
    found.append(DEAD_END if space.ways_in < 2 else THOROUGHFARE if space.ways_in > 3 else {})
    found.append(GLAZED if any(opening.kind == "window" for opening in space.openings) else WINDOWLESS)
    found.append({} if any(wall.kind in ("railing", "divider") for wall in space.walls) else UNRAILED)
    if (name := space.name) and name.types:
        # "Kitchen / Living" is a living room, whatever the order.
        use = "living_room" if "living_room" in name.types else name.types[0]
        found.append({use: NAME if len(name.text) > 1 else SHORT_NAME})
    return np.array([sum(evidence.get(use, 0) for evidence in found) for use in ROOM_TYPES])
