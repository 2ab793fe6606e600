"""A floor as the arrays that completion works on: in metres, upright, and to the walls' centre lines."""

from typing import NamedTuple, get_args

import numpy as np
import shapely
from numpy.typing import NDArray

from ml.completion.boxes import STEPS, Floats, Integers, from_bounds
from ml.plan.document import DoorType, RoomType
from ml.plan.geometry import FloorGeometry

ROOM_TYPES: tuple[RoomType, ...] = get_args(RoomType)
DOOR_TYPES: tuple[DoorType, ...] = get_args(DoorType)
CLASSES = (*ROOM_TYPES, *(f"{door} door" for door in DOOR_TYPES), "window")
ENTRANCE, WINDOW = CLASSES.index("entrance door"), CLASSES.index("window")
NO_ROOM = -1
MASK_SIZE = 8
DETAIL_METRES = 0.06
PROBE_METRES = 0.15
NARROWEST_DOORWAY_METRES = 0.5


class Home(NamedTuple):
    room_boxes: Floats
    room_classes: Integers
    room_masks: NDArray[np.float32]  # the share of each cell of its box that a room fills
    room_areas: Floats
    edge_boxes: Floats
    edge_rooms: Integers
    edge_directions: Integers  # out of the room
    opening_boxes: Floats
    opening_classes: Integers
    opening_directions: Integers  # 0 or 1: through the opening
    opening_rooms: Integers  # (openings, 2): the rooms before and behind it, in that direction


def read_home(geometry: FloorGeometry) -> Home:
    """The floor's units must be metres. Rooms are in the order of `geometry.rooms`."""
    faces = [shape.face for shape in geometry.rooms]
    rings = shapely.get_exterior_ring(shapely.orient_polygons(shapely.simplify(faces, DETAIL_METRES)))
    corners = [shapely.get_coordinates(ring) for ring in rings]
    edges = np.concatenate([np.stack([points[:-1], points[1:]], axis=1) for points in corners])
    lines, classes = _openings(geometry)
    directions = _normals(lines) % 2
    probes = lines.mean(axis=1)[:, None] + PROBE_METRES * STEPS[directions][:, None] * [[-1], [1]]
    sides = np.full((len(lines), 2), NO_ROOM)
    probe, room = shapely.STRtree(faces).query(shapely.points(probes.reshape(-1, 2)), predicate="within")
    sides.flat[probe] = room
    is_used = sides[:, 0] != sides[:, 1]
    return Home(
        from_bounds(shapely.bounds(faces)),
        np.array([CLASSES.index(shape.room.type) for shape in geometry.rooms]),
        np.stack([_mask(face) for face in faces]),
        np.array([shape.outline.area for shape in geometry.rooms]),
        _boxes(edges),
        np.repeat(np.arange(len(faces)), [len(points) - 1 for points in corners]),
        _normals(edges),
        _boxes(lines[is_used]),
        classes[is_used],
        directions[is_used],
        sides[is_used],
    )


def onward_doors(home: Home) -> Integers:
    """The openings that may lead to unseen rooms."""
    is_inner_door = (home.opening_classes != WINDOW) & (home.opening_classes != ENTRANCE)
    return np.flatnonzero(is_inner_door & (home.opening_rooms == NO_ROOM).any(axis=1))


def _openings(geometry: FloorGeometry) -> tuple[Floats, Integers]:
    """Their ends (openings, 2, 2) and classes. A divider counts as a doorway."""
    floor = geometry.floor
    found = [
        (geometry.jambs(opening), f"{opening.door_type or 'standard'} door" if opening.kind == "door" else "window")
        for opening in floor.openings
    ]
    dividers = [geometry.centre_lines[wall.id] for wall in floor.walls if wall.kind == "divider"]
    found += [(line, "open door") for line in dividers if line.length > NARROWEST_DOORWAY_METRES]
    ends = np.array([shapely.get_coordinates(line)[[0, -1]] for line, _ in found]).reshape(-1, 2, 2)
    return ends, np.array([CLASSES.index(name) for _, name in found], np.int64)


def _normals(lines: Floats) -> Integers:
    x, y = (lines[:, 1] - lines[:, 0]).T
    return np.asarray(np.round(np.arctan2(-x, y) / (np.pi / 2)).astype(np.int64) % 4)


def _boxes(lines: Floats) -> Floats:
    return from_bounds(np.concatenate([lines.min(axis=1), lines.max(axis=1)], axis=1))


def _mask(face: shapely.Polygon) -> NDArray[np.float32]:
    left, top, right, bottom = face.bounds
    shares = (np.arange(3 * MASK_SIZE) + 0.5) / (3 * MASK_SIZE)
    inside = shapely.contains_xy(face, left + shares * (right - left), top + shares[:, None] * (bottom - top))
    return np.asarray(inside.reshape(MASK_SIZE, 3, MASK_SIZE, 3).mean(axis=(1, 3)), np.float32)
