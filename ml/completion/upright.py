"""Turns a floor so that most of its walls are level or plumb."""

import cmath
import math
from collections import Counter

from ml.plan.document import Floor
from ml.plan.transform import Matrix, transformed

NEAR_DEGREES = 2


def upright(floor: Floor) -> tuple[Floor, Matrix]:
    """A copy in metres, and the matrix that made it."""
    places = {node.id: complex(node.x, node.y) for node in floor.nodes}
    steps = [places[wall.end] - places[wall.start] for wall in floor.walls if not wall.bulge]
    lengths: Counter[float] = Counter()
    for step in steps:
        lengths[round(math.remainder(cmath.phase(step), math.pi / 2), 6)] += abs(step)  # type: ignore[assignment]

    def near(angle: float) -> list[tuple[float, float]]:
        turns = ((math.remainder(other - angle, math.pi / 2), length) for other, length in lengths.items())
        return sorted((turn, length) for turn, length in turns if abs(turn) < math.radians(NEAR_DEGREES))

    angle = max(
        lengths, key=lambda angle: (round(sum(length for _, length in near(angle)), 6), lengths[angle]), default=0.0
    )
    cos, sin = (floor.scale.metres_per_unit * part for part in (math.cos(angle), math.sin(angle)))
    matrix: Matrix = (cos, sin, -sin, cos, 0, 0)
    return transformed(floor, matrix), matrix
