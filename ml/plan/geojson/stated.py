"""The wall graph of one of our own exports, which states its centre lines."""

import math
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, Node, Wall, WallKind
from ml.plan.geojson.schema import MAX_COORDINATE, Feature, of_kind
from ml.plan.geometry import GRID, FloorGeometry

# In pixels: well above the export's rounding, and well below a deliberate edit.
TOLERANCE = 0.05
MAX_BULGE = 100


def stated_graph(floor: Floor, features: list[Feature]) -> FloorGeometry | None:
    """None unless the centre lines give the shapes in the file, so that an edit made in another program counts."""
    lines, rooms = of_kind(features, "wall", "railing", "divider"), of_kind(features, "room")
    nodes: dict[str, Node] = {}
    walls = []
    for line in lines:
        if not line.nodes or not line.ends or line.thickness is None or abs(line.bulge) > MAX_BULGE:
            return None
        if max(line.thickness, *(math.hypot(*end) for end in line.ends)) > MAX_COORDINATE:
            return None
        for node, (x, y) in zip(line.nodes, line.ends, strict=True):
            nodes.setdefault(node, Node(id=node, x=x, y=y))
        start, end = (nodes[node] for node in line.nodes)
        if (start.x, start.y) == (end.x, end.y):
            return None
        shape: dict[str, Any] = {"thickness": line.thickness, "kind": wall_kind(line), "bulge": line.bulge}
        walls.append(Wall(start=start.id, end=end.id, **shape, **line.element()))
    geometry = FloorGeometry(floor.model_copy(update={"nodes": list(nodes.values()), "walls": walls}))
    for line in lines:
        if not _is_same(line.shape, geometry.bodies.get(line.id, geometry.centre_lines[line.id])):
            return None
    faces = shapely.STRtree(geometry.faces)
    for room in rooms:
        found = faces.query(room.shape.representative_point(), predicate="within")
        if len(found) != 1 or not _is_same(room.shape, geometry.inner_outline(geometry.faces[found[0]])):
            return None
    return geometry


def wall_kind(feature: Feature) -> WallKind:
    if feature.kind == "wall":
        return "load_bearing" if feature.load_bearing else "solid"
    return "railing" if feature.kind == "railing" else "divider"


def _is_same(given: BaseGeometry, derived: BaseGeometry | None) -> bool:
    if derived is None or derived.area > 0 == given.area:
        return False
    if given.area == 0:
        return given.hausdorff_distance(derived) < TOLERANCE
    return given.symmetric_difference(derived, grid_size=GRID).area < TOLERANCE * given.length
