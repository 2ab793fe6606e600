"""Moves a whole floor into other coordinates."""

import math
from copy import copy

from ml.plan.arcs import arc_length
from ml.plan.document import Box, Floor, Point, Side

# (a, b, d, e, x0, y0), as in `Source.transform`.
Matrix = tuple[float, float, float, float, float, float]

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
OTHER_SIDE: dict[Side | None, Side] = {"left": "right", "right": "left"}


def apply(matrix: Matrix, point: Point) -> Point:
    a, b, d, e, x0, y0 = matrix
    return a * point[0] + b * point[1] + x0, d * point[0] + e * point[1] + y0


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    """Applies `inner` first."""
    linear: Matrix = (*outer[:4], 0, 0)
    (a, d), (b, e) = apply(linear, (inner[0], inner[2])), apply(linear, (inner[1], inner[3]))
    return a, b, d, e, *apply(outer, inner[4:])


def determinant(matrix: Matrix) -> float:
    return matrix[0] * matrix[3] - matrix[1] * matrix[2]


def magnification(matrix: Matrix) -> float:
    return math.sqrt(abs(determinant(matrix)))


def inverse(matrix: Matrix) -> Matrix:
    a, b, d, e, x0, y0 = matrix
    det = determinant(matrix)
    return e / det, -b / det, -d / det, a / det, (b * y0 - e * x0) / det, (d * x0 - a * y0) / det


def transformed(floor: Floor, matrix: Matrix) -> Floor:
    """A copy of the same size in metres. It has no source, since the source's transform no longer fits."""
    # What an element holds is replaced, never changed, so copying each will do, and is far quicker.
    layers = {name: [copy(element) for element in value] for name, value in floor if isinstance(value, list)}
    moved = floor.model_copy(update=layers | {"scale": floor.scale.model_copy(deep=True)})
    transform(moved, matrix)
    return moved


def transform(floor: Floor, matrix: Matrix) -> None:
    """The same in place, for a floor that nothing else holds."""
    zoom, mirrored = magnification(matrix), determinant(matrix) < 0
    floor.source = None
    floor.scale.metres_per_unit /= zoom
    for measurement in floor.scale.evidence:
        measurement.drawn *= zoom**2 if measurement.source == "areas" else zoom
    floor.datum = floor.datum and apply(matrix, floor.datum)
    before = _wall_lengths(floor)
    for node in floor.nodes:
        node.x, node.y = apply(matrix, (node.x, node.y))
    after = _wall_lengths(floor)
    for wall in floor.walls:
        wall.thickness *= zoom
        if mirrored:
            wall.bulge = -wall.bulge
    for opening in floor.openings:
        stretch = after[opening.wall] / before[opening.wall]
        opening.offset *= stretch
        opening.width *= stretch
        if mirrored:
            opening.swing = OTHER_SIDE.get(opening.swing)
    for room in floor.rooms:
        room.anchor = apply(matrix, room.anchor)
    floor.boundary = floor.boundary and [apply(matrix, point) for point in floor.boundary]
    for rejected in floor.rejected:
        rejected.outline = [apply(matrix, point) for point in rejected.outline]
    for dimension in floor.dimensions:
        dimension.start, dimension.end = apply(matrix, dimension.start), apply(matrix, dimension.end)
    for box in (*floor.symbols, *floor.labels):
        _move_box(box, matrix)


def at_scale(floor: Floor, metres_per_unit: float) -> Floor:
    zoom = floor.scale.metres_per_unit / metres_per_unit
    return transformed(floor, (zoom, 0, 0, zoom, 0, 0))


def _wall_lengths(floor: Floor) -> dict[str, float]:
    places = {node.id: (node.x, node.y) for node in floor.nodes}
    return {wall.id: arc_length(places[wall.start], places[wall.end], wall.bulge) for wall in floor.walls}


def _move_box(box: Box, matrix: Matrix) -> None:
    turn = math.radians(box.angle)
    back_x, back_y = apply((*matrix[:4], 0, 0), (math.sin(turn), -math.cos(turn)))
    box.angle += math.remainder(math.degrees(math.atan2(back_x, -back_y)) - box.angle, 360)
    box.centre = apply(matrix, box.centre)
    box.width *= magnification(matrix)
    box.depth *= magnification(matrix)
