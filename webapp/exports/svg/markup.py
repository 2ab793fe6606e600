"""SVG elements. ElementTree does the escaping, so users' text stays text."""

from xml.etree.ElementTree import Element, SubElement

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

BOLD = "600"


def add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    """Underscores in attribute names become hyphens; a trailing one is dropped, as in `class_`."""
    element = SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.rstrip("_").replace("_", "-"), value if isinstance(value, str) else number(value))
    return element


def add_layer(parent: Element, name: str, **attributes: str | float) -> Element:
    """A group that Illustrator and Figma name by its id, and Inkscape by its label."""
    prefix = f"{parent.get('id')}-" if parent.get("id") else ""
    layer = add(parent, "g", None, id=prefix + name, class_=name, **attributes)
    layer.attrib |= {"inkscape:groupmode": "layer", "inkscape:label": name.replace("-", " ").capitalize()}
    return layer


def add_text(parent: Element, text: str, size: float, is_bold: bool = False, **attributes: str | float) -> Element:
    weight = {"font_weight": BOLD} if is_bold else {}
    return add(parent, "text", text, font_size=size, **weight, **attributes)


def add_shape(parent: Element, shape: BaseGeometry, **attributes: str | float) -> Element:
    is_area = shapely.get_dimensions(shape) == 2
    lines = shapely.get_rings(shapely.get_parts(shape)) if is_area else shapely.get_parts(shape)
    runs = (path_data(shapely.get_coordinates(line), is_area) for line in lines if not line.is_empty)
    return add(parent, "path", None, d="".join(runs), **attributes)


def path_data(points: NDArray[np.float64], is_closed: bool) -> str:
    template = "M" + "L".join(["%.9g %.9g"] * len(points)) + ("Z" if is_closed else "")
    return template % tuple((points.round(2) + 0.0).ravel().tolist())


def placed(x: float, y: float, degrees: float = 0, zoom: float = 1) -> str:
    """A `transform`."""
    turn, scale = f" rotate({number(degrees)})" if degrees else "", f" scale({zoom:.6g})" if zoom != 1 else ""
    return f"translate({number(x)} {number(y)}){turn}{scale}"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
