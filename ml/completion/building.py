"""Adds new rooms and their walls to a floor, leaving what is there where it is."""

import math
import statistics
from itertools import pairwise

import shapely
from shapely import LineString

from ml.completion.shaping import NewRoom
from ml.plan.document import Floor, Node, Point, Room, Wall
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.rooms import label_point
from ml.plan.wall_edits import split_wall

TOUCHING_METRES = 0.012
USUAL_WALL_METRES = 0.1
THICKEST_METRES = 0.16


def with_rooms_built(geometry: FloorGeometry, rooms: list[NewRoom]) -> Floor:
    """The floor's units must be metres."""
    floor = geometry.floor.model_copy(deep=True)
    standing = shapely.STRtree(list(geometry.centre_lines.values()))
    runs = _runs([room.face for room in rooms], [(node.x, node.y) for node in floor.nodes])
    runs = [run for run in runs if not _is_along(standing, run)]
    thickness = _partition_thickness(floor)
    nodes = {place: _node_at(floor, place, standing) for place in sorted({end for run in runs for end in run})}
    joined = {frozenset((wall.start, wall.end)) for wall in floor.walls}
    wall_ids, room_ids = fresh_ids("w", floor.ids()), fresh_ids("r", floor.ids())
    for start, end in ((nodes[a], nodes[b]) for a, b in runs):
        if start != end and (ends := frozenset((start, end))) not in joined:
            joined.add(ends)
            floor.walls.append(Wall(id=next(wall_ids), start=start, end=end, thickness=thickness, origin="inferred"))
    for room in rooms:
        confidence = round(room.choice.confidence, 2)
        anchor = label_point(room.face)
        floor.rooms.append(
            Room(id=next(room_ids), anchor=anchor, type=room.choice.type, origin="inferred", confidence=confidence)
        )
    return floor


def _runs(faces: list[shapely.Polygon], standing_corners: list[Point]) -> list[tuple[Point, Point]]:
    """The faces' sides, each once, and cut wherever a corner touches one."""
    corners = shapely.get_parts(shapely.MultiPoint([*shapely.get_coordinates(faces).tolist(), *standing_corners]))
    runs = set()
    for ring in shapely.get_rings(faces):
        for start, end in pairwise(shapely.get_coordinates(ring).tolist()):
            side = LineString([start, end])
            touching = corners[shapely.dwithin(side, corners, TOUCHING_METRES)]
            stops = shapely.get_coordinates(touching[shapely.line_locate_point(side, touching).argsort()]).tolist()
            runs |= {(min(a, b), max(a, b)) for a, b in pairwise((x, y) for x, y in stops) if a != b}
    return sorted(runs)


def _is_along(standing: shapely.STRtree, run: tuple[Point, Point]) -> bool:
    points = shapely.line_interpolate_point(LineString(run), [0, 0.3, 0.7, 1], normalized=True)
    return len(set(standing.query(points, "dwithin", TOUCHING_METRES)[0])) == len(points)


def _node_at(floor: Floor, place: Point, standing: shapely.STRtree) -> str:
    nearest = min(floor.nodes, key=lambda node: math.dist(place, (node.x, node.y)))
    if math.dist(place, (nearest.x, nearest.y)) < 2 * TOUCHING_METRES:
        return nearest.id
    point = shapely.Point(place)
    if len(standing.query(point, "dwithin", TOUCHING_METRES)):
        lines = FloorGeometry(floor).centre_lines
        wall = floor.walls[int(shapely.distance(list(lines.values()), point).argmin())]
        on_wall = lines[wall.id].interpolate(lines[wall.id].project(point))
        return split_wall(floor, wall, complex(on_wall.x, on_wall.y)).start
    floor.nodes.append(Node(id=next(fresh_ids("n", floor.ids())), x=place[0], y=place[1]))
    return floor.nodes[-1].id


def _partition_thickness(floor: Floor) -> float:
    """That of the walls with inner doors in them."""
    with_doors = {opening.wall for opening in floor.openings if opening.door_type in ("standard", "closet")}
    known = [wall.thickness for wall in floor.walls if wall.id in with_doors and wall.has_body]
    return min(THICKEST_METRES, statistics.median_low(known or [USUAL_WALL_METRES]))
