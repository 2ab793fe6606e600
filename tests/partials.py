"""Partial plans that several test modules share."""

import math
import random

import shapely
from shapely import affinity
from shapely.geometry import mapping

from ml.completion.homes import read_home
from ml.completion.visibility import visible_rooms
from ml.plan.geometry import FloorGeometry
from ml.plan.wall_edits import remove_walls
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home

# In centimetres: a bedroom, and a kitchen-hall with the entrance. Three of their doors lead to unseen rooms.
ROOMS = [
    ("bedroom", shapely.box(0, 330, 350, 690)),
    ("kitchen", shapely.box(170, 0, 350, 320)),
]
OPENINGS = [
    ("door", "standard", [(200, 325), (280, 325)], 0),
    ("door", "entrance", [(220, -5), (300, -5)], 1),
    ("door", "standard", [(165, 40), (165, 105)], 1),
    ("door", "closet", [(15, 325), (145, 325)], 0),
    ("door", "standard", [(80, 695), (260, 695)], 0),
    ("window", None, [(355, 420), (355, 560)], 0),
]


def partial_geojson(shifts=((0, 0), (0, 0)), degrees=0):
    """Each room moves by its shift, with its openings."""
    parts = [("room", name, shape, number) for number, (name, shape) in enumerate(ROOMS)]
    parts += [(kind, name, shapely.LineString(ends), room) for kind, name, ends, room in OPENINGS]
    features = [
        {
            "type": "Feature",
            "properties": {"kind": kind, "type": name},
            "geometry": mapping(affinity.rotate(affinity.translate(shape, *shifts[room]), degrees, origin=(0, 0))),
        }
        for kind, name, shape, room in parts
    ]
    return {"type": "FeatureCollection", "metres_per_pixel": 0.01, "scale_source": "manual", "features": features}


def generated_partial(seed):
    """Two to five rooms of a generated home, in metres."""
    geometry, dice = liveable_home(Dice(seed)), random.Random(seed)
    seen = [geometry.rooms[index] for index in visible_rooms(read_home(geometry), dice, dice.randint(2, 5))]
    edges = shapely.union_all([shape.face.boundary for shape in seen])
    floor = geometry.floor.model_copy(deep=True, update={"rooms": [shape.room for shape in seen]})
    middles = {wall: line.centroid for wall, line in geometry.centre_lines.items()}
    remove_walls(floor, {wall for wall, middle in middles.items() if not edges.dwithin(middle, 0.001)})
    return floor


def outlines(floor):
    return {shape.room.id: shape.outline for shape in FloorGeometry(floor).rooms}


def is_same_shape(first, second, least=0.995):
    return math.isclose(first.intersection(second).area, first.union(second).area, rel_tol=1 - least)
