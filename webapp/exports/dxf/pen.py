"""Adds a floor's shapes to a DXF: from centimetres with y down, to the drawing's units with y up."""

import re
from dataclasses import dataclass

import shapely
from ezdxf.enums import TextEntityAlignment
from ezdxf.layouts.layout import Modelspace
from ezdxf.lldxf.const import BOUNDARY_PATH_DEFAULT, BOUNDARY_PATH_EXTERNAL
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Point
from webapp.exports.fonts import east_asian_family, is_latin

CAPITAL_HEIGHT = 0.62  # of an em; CAD sizes text by its capitals, and its fonts are wider than ours
STYLE = "Floorsmith"
# A DXF cannot carry fonts, so it names those that come with Windows.
EAST_ASIAN_FONTS = {"JP": "msgothic.ttc", "SC": "simsun.ttc", "TC": "msjh.ttc", "KR": "malgun.ttf"}


@dataclass(frozen=True)
class Pen:
    space: Modelspace
    zoom: float  # drawing units in a centimetre
    origin: Point  # the floor's point that lies at the drawing's origin

    def at(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) * self.zoom, (self.origin[1] - point[1]) * self.zoom

    def outline(self, shape: BaseGeometry, layer: str, **attributes: str) -> None:
        is_area = bool(shapely.get_dimensions(shape) == 2)
        for line in shapely.get_rings(shapely.get_parts(shape)) if is_area else shapely.get_parts(shape):
            if points := self._points(line, is_area):
                self.space.add_lwpolyline(points, close=is_area, dxfattribs={"layer": layer, **attributes})

    def fill(self, shape: BaseGeometry, layer: str, is_hatched: bool = False) -> None:
        for part in shapely.get_parts(shape):
            if not part.is_empty:
                hatch = self.space.add_hatch(color=256, dxfattribs={"layer": layer})
                if is_hatched:
                    hatch.set_pattern_fill("ANSI31", color=256, scale=self.zoom * (6 if self.zoom > 1 else 150))
                for index, ring in enumerate(shapely.get_rings(part)):
                    flags = BOUNDARY_PATH_DEFAULT if index else BOUNDARY_PATH_EXTERNAL
                    hatch.paths.add_polyline_path(self._points(ring, True), flags=flags)

    def text(self, text: str, place: Point, size: float, layer: str, degrees: float = 0, is_left: bool = False) -> None:
        """`place` is the middle of the line, or its start. The angle is clockwise."""
        attributes = {"layer": layer, "style": self._style(text)}
        entity = self.space.add_text(
            _literal(text), height=size * CAPITAL_HEIGHT * self.zoom, rotation=-degrees % 360, dxfattribs=attributes
        )
        align = TextEntityAlignment.MIDDLE_LEFT if is_left else TextEntityAlignment.MIDDLE_CENTER
        entity.set_placement(self.at(place), align=align)

    def dimension(self, start: Point, end: Point, offset: float, layer: str, is_estimated: bool) -> None:
        """The line stands `offset` centimetres to the left of the two points."""
        text = "≈ <>" if is_estimated else "<>"
        self.space.add_aligned_dim(
            self.at(start), self.at(end), offset * self.zoom, dimstyle=STYLE, text=text, dxfattribs={"layer": layer}
        ).render()

    def _style(self, text: str) -> str:
        if is_latin(text):
            return STYLE
        region = east_asian_family(text)[-2:]
        if (name := f"{STYLE}-{region}") not in self.space.doc.styles:
            self.space.doc.styles.add(name, font=EAST_ASIAN_FONTS[region])
        return name

    def _points(self, line: BaseGeometry, is_ring: bool) -> list[Point]:
        points = ((shapely.get_coordinates(line) - self.origin) * (self.zoom, -self.zoom)).round(4)
        return [(x, y) for x, y in points[: -1 if is_ring else None].tolist()]


def _literal(text: str) -> str:
    """CAD reads `%%`, `%<`, `^` and a backslash as the start of a code. An unseen word joiner breaks it."""
    return re.sub(r"%(?=[%<])|\\(?=\w)", "\\g<0>\u2060", text[:240]).replace("^", "^ ")
