"""The steps of vectorisation, in order."""

from ml.plan.document import Floor, Scale
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import build_graph
from ml.recognition.maps import Maps
from ml.recognition.vectors.openings import find_openings
from ml.recognition.vectors.outlines import outline_solid
from ml.recognition.vectors.rooms import find_rooms
from ml.recognition.vectors.spaces import find_solid
from ml.recognition.vectors.thickness import fit_thickness, pixel_wall_width
from ml.recognition.vectors.walls import trace_walls


def vectorise(maps: Maps, is_aligned: bool = True) -> FloorGeometry:
    """The floor that the maps show, in their pixels; an empty one if they show none."""
    floor = Floor(id="f1", scale=Scale(metres_per_unit=maps.metres_per_pixel, source="estimated"))
    solid = find_solid(maps)
    if not solid.any():
        return FloorGeometry(floor)
    wall_width = pixel_wall_width(maps)
    lines = trace_walls(outline_solid(solid, maps, is_aligned), maps, wall_width)
    for line in lines:
        line.thickness = fit_thickness(line, maps, wall_width)
    floor.nodes, floor.walls = build_graph(lines, "recognised")
    geometry = FloorGeometry(floor)
    floor.openings = find_openings(geometry, maps)
    floor.rooms = find_rooms(geometry, maps)
    return geometry
