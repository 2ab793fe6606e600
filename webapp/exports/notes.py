"""Where the user's own text and dimension lines go, in centimetres."""

import cmath
import math
from dataclasses import dataclass, replace

import shapely
from shapely import LineString, MultiLineString
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Dimension, Label
from ml.plan.geometry import box_outline
from webapp.exports.fonts import text_width
from webapp.exports.levels import Level


@dataclass(frozen=True)
class DrawnDimension:
    strokes: MultiLineString
    figure: Label


def drawn_dimensions(level: Level, size: float) -> list[DrawnDimension]:
    return [_drawn(dimension, level, size) for dimension in level.dimensions]


def note_shapes(level: Level, size: float) -> list[BaseGeometry]:
    """What a room's label must keep clear of."""
    dimensions = drawn_dimensions(level, size)
    boxes = [box_outline(text) for text in (*level.texts, *(dimension.figure for dimension in dimensions))]
    shapes: list[BaseGeometry] = [*boxes, *(dimension.strokes for dimension in dimensions)]
    return [shapely.buffer(shape, 0.15 * size, quad_segs=1) for shape in shapes]


def _drawn(dimension: Dimension, level: Level, size: float) -> DrawnDimension:
    start, end = sorted((dimension.start, dimension.end), key=lambda point: (round(point[0]), -point[1]))
    first, last = complex(*start), complex(*end)
    turn = cmath.phase(last - first)
    up = cmath.rect(size, turn - math.pi / 2)
    strokes = [(first, last), *((tip - 0.4 * up, tip + 0.4 * up) for tip in (first, last))]
    figures = replace(level.figures, is_estimated=level.is_rough(start, end))
    text, centre = figures.length(abs(last - first) / 100), (first + last) / 2 + 0.75 * up
    figure = Label(
        id=dimension.id,
        text=text,
        centre=(centre.real, centre.imag),
        width=(text_width(text) + 0.5) * size,
        depth=size,
        angle=math.degrees(turn),
    )
    return DrawnDimension(MultiLineString([LineString([(p.real, p.imag) for p in line]) for line in strokes]), figure)
