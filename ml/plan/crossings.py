"""Walls that cross with no node make a face at each crossing, so a few hundred could take minutes to draw."""

import shapely

from ml.plan.document import Floor
from ml.plan.geometry import FloorGeometry

MAX_CROSSINGS = 1000
MAX_NEIGHBOURS = 200_000  # pairs of walls whose bounding boxes meet
WALLS_AT_ONCE = 25


def is_tangled(floor: Floor) -> bool:
    """Stops counting at the limit."""
    lines = list(FloorGeometry(floor).centre_lines.values())
    index, neighbours, crossings = shapely.STRtree(lines), 0, 0
    for start in range(0, len(lines), WALLS_AT_ONCE):
        own, other = index.query(lines[start : start + WALLS_AT_ONCE])
        is_first = own + start < other
        pairs = index.geometries[own[is_first] + start], index.geometries[other[is_first]]
        neighbours += int(is_first.sum())
        crossings += int(shapely.crosses(*pairs).sum())
        if crossings > MAX_CROSSINGS or neighbours > MAX_NEIGHBOURS:
            return True
    return False
