"""Which rooms of a whole home someone might have measured."""

import random

from ml.completion.homes import CLASSES, NO_ROOM, WINDOW, Home

# How readily a room is measured first, and how readily next; other types count as 1.
FIRST = {"living_room": 8, "kitchen": 8, "bedroom": 6, "corridor": 2, "closet": 0.01, "other": 0.01, "balcony": 0.01}
NEXT = {"closet": 0.02, "other": 0.02, "toilet": 0.6, "living_room": 2, "kitchen": 2, "bedroom": 2, "corridor": 2}


def visible_rooms(home: Home, dice: random.Random, count: int) -> list[int]:
    """Up to `count` rooms, joined by doors."""
    types = [CLASSES[index] for index in home.room_classes]
    doors = home.opening_rooms[home.opening_classes != WINDOW].tolist()
    links = [(a, b) for pair in doors if NO_ROOM not in pair for a, b in (pair, pair[::-1])]
    seen = dice.choices(range(len(types)), [FIRST.get(name, 1) for name in types])
    while len(seen) < count and (onward := sorted({b for a, b in links if a in seen and b not in seen})):
        weights = [NEXT.get(types[room], 1) for room in onward]
        if dice.random() > 10 * sum(weights):
            break
        seen += dice.choices(onward, weights)
    return seen
