"""Generated homes that someone could live in. Completion learns habits from them, so the odd ones are thrown away."""

from collections import Counter

from ml.plan.document import RoomType
from ml.plan.geometry import FloorGeometry
from ml.plan.sides import Sides, sides_of_walls
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.cells import Cell, partition
from ml.synthesis.layouts.openings import OpeningPlanner
from ml.synthesis.layouts.walls import Construction, build_walls, floor_from_cells

PLAIN = Construction(0.1, 0.1, 0.1, has_furniture=False, has_fixtures=False, has_fitted_units=False)
# The fewest and the most of each type; a type that is not listed is not allowed.
COUNTS: dict[RoomType, tuple[int, int]] = {
    "living_room": (1, 1), "kitchen": (1, 1), "bedroom": (1, 5), "bathroom": (1, 3), "corridor": (1, 2),
    "dining_room": (0, 1), "study": (0, 1), "toilet": (0, 1), "utility": (0, 1), "stairs": (0, 1), "closet": (0, 5),
    "garage": (0, 1),
}  # fmt: skip
SHARED: set[RoomType] = {"corridor", "living_room", "dining_room"}
# The only rooms that may be reached through a room that is not shared.
BEHIND: dict[RoomType, set[RoomType]] = {
    "bedroom": {"closet", "bathroom"},
    "kitchen": {"closet", "utility", "dining_room", "living_room", "garage"},
    "study": {"closet"},
}


def liveable_home(dice: Dice) -> FloorGeometry:
    """Upright, in metres."""
    while True:
        if not _has_usual_rooms(cells := partition(dice)):
            continue
        floor = floor_from_cells(cells)
        sides = sides_of_walls(FloorGeometry(floor))
        build_walls(dice, floor, sides, PLAIN)
        geometry = FloorGeometry(floor)
        OpeningPlanner(dice, geometry, sides).place_all()
        if _is_easy_to_walk(geometry, sides):
            return geometry


def _has_usual_rooms(cells: list[Cell]) -> bool:
    counts = Counter(cell.type for cell in cells)
    is_allowed = counts.keys() <= COUNTS.keys() and counts["bathroom"] <= counts["bedroom"]
    return is_allowed and all(fewest <= counts[name] <= most for name, (fewest, most) in COUNTS.items())


def _is_easy_to_walk(geometry: FloorGeometry, sides: Sides) -> bool:
    doors = [(door, sides[door.wall]) for door in geometry.floor.openings if door.kind == "door"]
    links = [
        (a.room, b.room) for _, (left, right) in doors if left and right for a, b in ((left, right), (right, left))
    ]
    entered = [side.room for door, pair in doors if door.door_type == "entrance" for side in pair if side]
    reached = {room.id for room in entered if room.type in SHARED}
    while onward := {
        far.id
        for near, far in links
        if near.id in reached
        and far.id not in reached
        and (near.type in SHARED or far.type in BEHIND.get(near.type, ()))
    }:
        reached |= onward
    return len(reached) == len(geometry.floor.rooms)
