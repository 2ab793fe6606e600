"""Turns a floor so that most of its walls are level or plumb."""

import math

import numpy as np

from ml.plan.document import Floor
from ml.plan.squareness import main_angle
from ml.plan.transform import Matrix, transformed


def upright(floor: Floor) -> tuple[Floor, Matrix]:
    """A copy in metres, and the matrix that made it."""
    places = {node.id: complex(node.x, node.y) for node in floor.nodes}
    steps = [places[wall.end] - places[wall.start] for wall in floor.walls if not wall.bulge]
    angle = main_angle(np.array(steps, np.complex128))
    cos, sin = (floor.scale.metres_per_unit * part for part in (math.cos(angle), math.sin(angle)))
    matrix: Matrix = (cos, sin, -sin, cos, 0, 0)
    return transformed(floor, matrix), matrix
