"""Keeps a floor's rooms in step with the faces of its wall graph."""

import shapely
from shapely import Polygon

from ml.plan.document import Floor, Point, Room
from ml.plan.geometry import HAIRLINE, FloorGeometry
from ml.plan.graph import fresh_ids


def label_point(outline: Polygon) -> Point:
    """The centre of the room, or of its widest part where the centre is cramped or outside it."""
    radius = shapely.maximum_inscribed_circle(outline, outline.length / 2000)
    centre = outline.centroid
    is_roomy = outline.contains(centre) and outline.boundary.distance(centre) > 0.8 * radius.length
    x, y = (centre if is_roomy else radius).coords[0]
    return x, y


def with_rooms(floor: Floor, before: Floor | None = None) -> Floor:
    """A copy of the floor with exactly one room in each face.

    Given the floor as it was before its walls changed, a room follows its walls, wherever its anchor has ended up. When
    a room is split or two are joined, the larger part keeps the id, name and type.
    """
    geometry = FloorGeometry(floor)
    outlines = {
        index: outline for index, face in enumerate(geometry.faces) if (outline := geometry.inner_outline(face))
    }
    owners: dict[int, Room] = {}
    placed: set[str] = set()
    for index, room in _claims(geometry, before):
        if index in outlines and index not in owners and room.id not in placed:
            placed.add(room.id)
            is_inside = outlines[index].contains(shapely.Point(room.anchor))
            owners[index] = room if is_inside else room.model_copy(update={"anchor": label_point(outlines[index])})
    new_ids = fresh_ids("r", floor.ids() + (before.ids() if before else []))
    order = {room.id: place for place, room in enumerate(floor.rooms)}
    rooms = sorted(owners.values(), key=lambda room: order[room.id])
    rooms += [Room(id=next(new_ids), anchor=label_point(shape)) for i, shape in outlines.items() if i not in owners]
    return floor.model_copy(update={"rooms": rooms})


def _claims(geometry: FloorGeometry, before: Floor | None) -> list[tuple[int, Room]]:
    """(face, room), strongest first: the same walls, then the most shared area, then the anchor alone."""
    rooms = {room.id: room for room in geometry.floor.rooms}
    index = shapely.STRtree(geometry.faces)
    claims = []
    if before:
        old = FloorGeometry(before)
        shapes = [shape for shape in old.rooms if shape.room.id in rooms]
        faces_by_walls = {walls: face for face, walls in enumerate(_walls_round(geometry, geometry.faces))}
        for shape, walls in zip(shapes, _walls_round(old, [shape.face for shape in shapes]), strict=True):
            if walls in faces_by_walls:
                claims.append((faces_by_walls[walls], rooms[shape.room.id]))
        overlaps = [
            (shape.face.intersection(geometry.faces[face]).area, int(face), shape.room.id)
            for shape in shapes
            for face in index.query(shape.face)
        ]
        claims += [(face, rooms[room]) for area, face, room in sorted(overlaps, reverse=True) if area > HAIRLINE]
    for room in rooms.values():
        claims += [(int(face), room) for face in index.query(shapely.Point(room.anchor), predicate="within")]
    return claims


def _walls_round(geometry: FloorGeometry, faces: list[Polygon]) -> list[frozenset[str]]:
    ids = list(geometry.centre_lines)
    middles = shapely.STRtree([line.interpolate(0.5, normalized=True) for line in geometry.centre_lines.values()])
    return [frozenset(ids[i] for i in middles.query(face.boundary, "dwithin", HAIRLINE)) for face in faces]
