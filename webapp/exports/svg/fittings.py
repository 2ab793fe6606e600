"""Doors, windows and symbols."""

from xml.etree.ElementTree import Element

import numpy as np
import shapely
from numpy.typing import NDArray

from ml.plan.document import Symbol
from ml.plan.geometry import box_points
from ml.plan.symbols import SYMBOLS, drawn_as
from webapp.exports.levels import DrawnOpening
from webapp.exports.svg.markup import add, number, path_data
from webapp.exports.svg.themes import Look

INFERRED_OPACITY = 0.45


def dashes(line: float) -> str:
    return f"{number(4 * line)} {number(4 * line)}"


def draw_opening(parent: Element, drawn: DrawnOpening, look: Look, line: float) -> None:
    is_inferred = drawn.opening.origin == "inferred"
    group = _group(parent, drawn.opening.kind, is_inferred)
    for part, shape in drawn.parts:
        path = _add_part(group, shapely.get_coordinates(shape), part.material, look)
        if part.is_dashed or (is_inferred and not part.material):
            path.set("stroke-dasharray", dashes(line))
        if not part.material:
            path.set("stroke-width", number(0.7 * line))


def draw_symbol(parent: Element, symbol: Symbol, look: Look) -> None:
    group = _group(parent, drawn_as(symbol), symbol.origin == "inferred")
    for part in SYMBOLS[drawn_as(symbol)].parts:
        _add_part(group, box_points(symbol, np.array(part.points)), part.material, look)


def _group(parent: Element, name: str, is_inferred: bool) -> Element:
    if is_inferred:
        return add(
            parent, "g", class_=f"{name} inferred", fill_opacity=INFERRED_OPACITY, stroke_opacity=INFERRED_OPACITY
        )
    return add(parent, "g", class_=name)


def _add_part(parent: Element, points: NDArray[np.float64], material: str | None, look: Look) -> Element:
    return add(
        parent, "path", d=path_data(points, bool(material)), fill=look.materials[material] if material else "none"
    )
