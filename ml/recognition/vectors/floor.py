"""The steps of vectorisation, in order."""

import cmath

from ml.plan.document import Floor, Scale
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import build_graph
from ml.recognition.maps import Maps
from ml.recognition.vectors.openings import find_openings
from ml.recognition.vectors.outlines import outline_solid
from ml.recognition.vectors.rooms import find_rooms
from ml.recognition.vectors.spaces import find_solid
from ml.recognition.vectors.walls import trace_walls


def vectorise(maps: Maps) -> Floor:
    """The floor that the maps show, in their pixels; an empty one if they show none."""
    floor = Floor(id="f1", scale=Scale(metres_per_unit=maps.metres_per_pixel, source="estimated"))
    solid, _ = find_solid(maps)
    if solid.any():
        lines = trace_walls(outline_solid(solid, maps), maps, cmath.rect(1, maps.tilt))
        floor.nodes, floor.walls = build_graph(lines, "recognised")
        geometry = FloorGeometry(floor)
        floor.openings = find_openings(geometry, maps)
        floor.rooms = find_rooms(geometry, maps)
    return floor
