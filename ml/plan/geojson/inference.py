"""A file may give only rooms, or only walls. What is derived from its inferred ones is inferred too."""

from ml.plan.document import Floor, Room
from ml.plan.geometry import FloorGeometry
from ml.plan.sides import sides_of_walls

REACH_METRES = 0.03


def infer_rooms_from_walls(floor: Floor) -> None:
    """Each room that has an inferred wall."""
    if inferred := [wall for wall in floor.walls if wall.origin == "inferred"]:
        beside = _rooms_beside(floor)
        for room in (room for wall in inferred for room in beside[wall.id]):
            room.origin = "inferred"


def infer_walls_from_rooms(floor: Floor) -> None:
    """Each wall that bounds only inferred rooms."""
    if any(room.origin == "inferred" for room in floor.rooms):
        beside = _rooms_beside(floor)
        for wall in floor.walls:
            if {room.origin for room in beside[wall.id]} == {"inferred"}:
                wall.origin = "inferred"


def _rooms_beside(floor: Floor) -> dict[str, list[Room]]:
    sides = sides_of_walls(FloorGeometry(floor), REACH_METRES / floor.scale.metres_per_unit)
    return {wall: [shape.room for shape in pair if shape] for wall, pair in sides.items()}
