"""Doors, windows, symbols and the user's notes, in centimetres."""

import cmath
import math
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely import LineString, Polygon

from ml.plan.document import Dimension, Label, Opening, Symbol
from ml.plan.geometry import FloorGeometry, box_points
from ml.plan.materials import MATERIALS
from ml.plan.opening_drawings import opening_shapes
from ml.plan.symbols import SYMBOLS, drawn_as
from ml.plan.units import Units, format_length
from webapp.exports.names import plain
from webapp.exports.svg.markup import INK, add, add_shape, number

TICK = 8


def draw_opening(parent: Element, opening: Opening, geometry: FloorGeometry) -> None:
    if shapes := list(opening_shapes(opening, geometry)):
        group = add(parent, "g", class_=opening.kind)
        for part, shape in shapes:
            path = _add_part(group, shape, part.material)
            if part.is_dashed:
                path.set("stroke-dasharray", "4 5")


def draw_symbol(parent: Element, symbol: Symbol) -> None:
    group = add(parent, "g", class_=drawn_as(symbol))
    for part in SYMBOLS[drawn_as(symbol)].parts:
        points = box_points(symbol, np.array(part.points))
        _add_part(group, Polygon(points) if part.material else LineString(points), part.material)


def draw_text(parent: Element, label: Label) -> None:
    _add_text(parent, plain(label.text), complex(*label.centre), label.angle, label.depth, 0.35)


def draw_dimension(parent: Element, dimension: Dimension, size: float, prefix: str, units: Units) -> None:
    start, end = sorted((dimension.start, dimension.end), key=lambda point: (round(point[0]), -point[1]))
    first, last = complex(*start), complex(*end)
    turn = cmath.phase(last - first)
    tick = cmath.rect(TICK, turn + math.pi / 2)
    strokes = [(first, last), (first - tick, first + tick), (last - tick, last + tick)]
    add_shape(parent, shapely.MultiLineString([[(p.real, p.imag) for p in line] for line in strokes]), stroke=INK)
    length = prefix + format_length(abs(last - first) / 100, units)
    _add_text(parent, length, (first + last) / 2, math.degrees(turn), 0.8 * size, -0.4)


def _add_part(parent: Element, shape: LineString | Polygon, material: str | None) -> Element:
    return add_shape(parent, shape, fill=MATERIALS[material].drawn if material else "none")


def _add_text(parent: Element, text: str, place: complex, degrees: float, size: float, drop: float) -> None:
    transform = f"translate({number(place.real)} {number(place.imag)}) rotate({number(degrees)})"
    add(parent, "text", text, y=drop * size, font_size=size, fill=INK, transform=transform)
