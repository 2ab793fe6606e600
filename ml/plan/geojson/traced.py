"""The wall graph of a file that gives only outlines."""

import statistics

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, Point, WallKind
from ml.plan.geojson.schema import Feature, of_kind
from ml.plan.geojson.stated import wall_kind
from ml.plan.geometry import grown
from ml.plan.graph import WallLine, build_graph
from ml.plan.skeleton.joints import link_strips
from ml.plan.skeleton.runs import merge_runs
from ml.plan.skeleton.strips import Strip, find_strips

# Lengths in this module are in metres.
DEFAULT_THICKNESS = 0.12
MIN_THICKNESS = 0.03  # rooms that are nearer than this touch
MAX_ROOM_GAP = 0.5
MAX_CRACK = 0.08  # between a room and the wall that it was meant to reach
STRAY_OPENING = 0.15
# Everything is grown by this much, so that even a bare boundary between two rooms is a strip with a centre line.
SKIN = 0.003


def with_rooms_apart(features: list[Feature]) -> list[Feature]:
    """Where rooms overlap the smaller one wins, so that a closet drawn on top of a bedroom survives."""
    rooms = sorted(of_kind(features, "room"), key=lambda room: room.shape.area)
    index = shapely.STRtree([room.shape for room in rooms])
    for place, room in enumerate(rooms):
        smaller = shapely.union_all([rooms[other].shape for other in index.query(room.shape) if other < place])
        room.shape = max(shapely.get_parts(room.shape.difference(smaller)), key=lambda part: part.area)
    return [feature for feature in features if not feature.shape.is_empty]


def traced_graph(floor: Floor, features: list[Feature]) -> Floor:
    unit = floor.scale.metres_per_unit
    features = [
        feature.model_copy(update={"shape": affinity.scale(feature.shape, unit, unit, origin=(0, 0))})
        for feature in features
    ]
    openings = of_kind(features, "door", "window")
    solid = _solid(features)
    links = link_strips(solid, find_strips(solid))
    drawn = _Drawn(of_kind(features, "wall", "railing"))
    kinds = {strip: drawn.kind_of(strip) for strip in {link.strip for link in links}}
    lines = merge_runs([_line(link.start, link.end, link.strip, kinds[link.strip]) for link in links])
    _wall_in(lines, [opening.shape for opening in openings if opening.type != "open"])
    for line in lines:
        line.start, line.end = _divided(line.start, unit), _divided(line.end, unit)
        line.thickness = round(line.thickness / unit, 3)
    nodes, walls = build_graph(lines, "user", [feature.id for feature in features])
    places = {node.id: (node.x * unit, node.y * unit) for node in nodes}
    for wall in walls:
        if given := drawn.at(LineString([places[wall.start], places[wall.end]]).centroid, wall.thickness * unit):
            wall.origin, wall.confidence = given.element()["origin"], given.confidence
    return floor.model_copy(update={"nodes": nodes, "walls": walls})


class _Drawn:
    """Finds the wall or railing feature that a centre line came from."""

    def __init__(self, features: list[Feature]) -> None:
        self.features = features
        self.index = shapely.STRtree([feature.shape for feature in features])

    def at(self, point: shapely.Point, thickness: float) -> Feature | None:
        found = self.index.query_nearest(point, max_distance=thickness / 2 + 2 * SKIN)
        return self.features[min(found)] if len(found) else None

    def kind_of(self, strip: Strip) -> WallKind:
        given = self.at(strip.outline.centroid, strip.thickness)
        is_thin = strip.thickness - 2 * SKIN < MIN_THICKNESS
        if given and (given.kind == "railing" or not is_thin or given.shape.intersects(strip.outline.centroid)):
            return wall_kind(given)
        return "divider" if is_thin else "solid"


def _solid(features: list[Feature]) -> BaseGeometry:
    """Everything that is wall, or that parts one room from the next."""
    walls = shapely.union_all([feature.shape for feature in of_kind(features, "wall")])
    railings = [feature.shape for feature in of_kind(features, "railing")]
    openings = [feature.shape for feature in of_kind(features, "door", "window")]
    rooms = [feature.shape for feature in of_kind(features, "room")]
    floor = shapely.union_all(rooms)
    thickness = _usual_thickness(openings, floor, walls)
    building = _closed(floor, MAX_ROOM_GAP)
    if walls.is_empty:
        outside = building.boundary.difference(shapely.union_all(shapely.buffer(railings, thickness)))
        building = building.union(grown(shapely.line_merge(outside), thickness, "square"))
    building = building.union(walls)
    # Some files stop their walls at each door and window.
    standing = building if walls.is_empty else building.difference(floor)
    strays = [line for line in openings if not standing.dwithin(line.centroid, STRAY_OPENING)]
    bridges = [line.buffer(thickness / 2, cap_style="flat") for line in strays]
    building = _closed(shapely.union_all([building, *bridges]), MAX_CRACK)
    lines = [feature.shape.buffer(SKIN, cap_style="square") for feature in of_kind(features, "railing", "divider")]
    cut = shapely.union_all([walls, *bridges])
    hollow = shapely.union_all([grown(room.difference(cut), -SKIN) for room in rooms])
    return shapely.union_all([grown(building, SKIN).difference(hollow), *lines]).simplify(SKIN / 3)


def _usual_thickness(openings: list[BaseGeometry], floor: BaseGeometry, walls: BaseGeometry) -> float:
    """An opening lies on its wall's centre line, half a thickness from the room."""
    if floor.is_empty:
        return 2 * walls.area / walls.length if walls.area else DEFAULT_THICKNESS
    widths = [2 * floor.distance(opening.centroid) for opening in openings]
    return statistics.median([w for w in widths if MIN_THICKNESS < w < MAX_ROOM_GAP] or [DEFAULT_THICKNESS])


def _closed(shape: BaseGeometry, gap: float) -> BaseGeometry:
    return grown(grown(shape, gap / 2), -gap / 2).union(shape)


def _line(start: complex, end: complex, strip: Strip, kind: WallKind) -> WallLine:
    thickness = 0 if kind == "divider" else max(0, strip.thickness - 2 * SKIN)
    return WallLine((start.real, start.imag), (end.real, end.imag), thickness, kind)


def _wall_in(lines: list[WallLine], openings: list[BaseGeometry]) -> None:
    """Rooms that touch but have a door between them were drawn to the middle of their wall."""
    index = shapely.STRtree([LineString([line.start, line.end]) for line in lines])
    for opening in openings if lines else ():
        line = lines[int(index.nearest(opening.centroid))]
        if line.kind == "divider":
            line.kind, line.thickness = "solid", DEFAULT_THICKNESS


def _divided(point: Point, unit: float) -> Point:
    return point[0] / unit, point[1] / unit
