"""Puts rooms in the faces of a floor's wall graph."""

import shapely
from shapely import Polygon

from ml.plan.document import Floor, Point, Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids


def label_point(outline: Polygon) -> Point:
    """The centre of the room, or of its widest part where the centre is cramped or outside it."""
    radius = shapely.maximum_inscribed_circle(outline, outline.length / 2000)
    centre = outline.centroid
    is_roomy = outline.contains(centre) and outline.boundary.distance(centre) > 0.8 * radius.length
    x, y = (centre if is_roomy else radius).coords[0]
    return x, y


def with_rooms(floor: Floor) -> Floor:
    """A copy of the floor with a new room in each face, in place of any that it had."""
    geometry, ids = FloorGeometry(floor), fresh_ids("r", floor.ids())
    outlines = filter(None, map(geometry.inner_outline, geometry.faces))
    return floor.model_copy(update={"rooms": [Room(id=next(ids), anchor=label_point(shape)) for shape in outlines]})
