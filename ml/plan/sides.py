"""Which rooms a wall lies between."""

import shapely

from ml.plan.geometry import FloorGeometry, RoomShape

Sides = dict[str, tuple[RoomShape | None, RoomShape | None]]


def sides_of_walls(geometry: FloorGeometry, reach: float = 0.03) -> Sides:
    """The rooms to the left and right of each wall, looked for `reach` units from its middle."""
    index = shapely.STRtree([shape.face for shape in geometry.rooms])

    def room_at(place: complex) -> RoomShape | None:
        found = index.query(shapely.Point(place.real, place.imag), predicate="within")
        return geometry.rooms[found[0]] if len(found) else None

    sides = {}
    for wall_id, line in geometry.centre_lines.items():
        points = shapely.get_coordinates(line)
        a, b = complex(*points[len(points) // 2 - 1]), complex(*points[len(points) // 2])
        left = -1j * reach * (b - a) / abs(b - a)
        sides[wall_id] = (room_at((a + b) / 2 + left), room_at((a + b) / 2 - left))
    return sides
