"""Areas in square metres, measured to the inner wall faces."""

from ml.plan.document import RoomType
from ml.plan.geometry import FloorGeometry

NOT_LIVING_SPACE: frozenset[RoomType] = frozenset({"balcony", "garage"})


def room_areas(geometry: FloorGeometry) -> dict[str, float]:
    """By room id."""
    square_metres_per_unit = geometry.floor.scale.metres_per_unit**2
    return {shape.room.id: shape.outline.area * square_metres_per_unit for shape in geometry.rooms}


def net_area(geometry: FloorGeometry) -> float:
    """The sum of a floor's rooms, without its balconies and garages."""
    areas = room_areas(geometry)
    return sum(areas[shape.room.id] for shape in geometry.rooms if shape.room.type not in NOT_LIVING_SPACE)
