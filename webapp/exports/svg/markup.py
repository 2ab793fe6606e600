"""SVG elements. ElementTree does the escaping, so users' text stays text."""

from xml.etree.ElementTree import Element, SubElement

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.materials import MATERIALS

INK = MATERIALS["wall"].drawn
MUTED = "#5d6670"


def add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    """Underscores in attribute names become hyphens; a trailing one is dropped, as in `class_`."""
    element = SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.rstrip("_").replace("_", "-"), value if isinstance(value, str) else number(value))
    return element


def add_shape(parent: Element, shape: BaseGeometry, **attributes: str | float) -> Element:
    is_area = shapely.get_dimensions(shape) == 2
    lines = shapely.get_rings(shapely.get_parts(shape)) if is_area else shapely.get_parts(shape)
    runs = ("L".join(f"{number(x)} {number(y)}" for x, y in line.coords) for line in lines if not line.is_empty)
    return add(parent, "path", None, d="".join(f"M{run}{'Z' if is_area else ''}" for run in runs), **attributes)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
