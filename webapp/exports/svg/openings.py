"""Door and window symbols, in centimetres. A door whose swing nobody knows is drawn shut."""

from xml.etree.ElementTree import Element

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from ml.plan.arcs import arc_points, bulge_through
from ml.plan.document import Opening, Point
from ml.plan.geometry import FloorGeometry
from webapp.exports.svg.markup import add, add_shape

LEAF = 4.0
GLASS = "#e3f1fa"
WOOD = "#c99a62"


def draw_opening(parent: Element, opening: Opening, geometry: FloorGeometry) -> None:
    span = geometry.span(opening)
    if not isinstance(span, LineString):  # it has slid off the end of its wall
        return
    group = add(parent, "g", class_=opening.kind)
    thickness = max(geometry.walls[opening.wall].thickness, LEAF)
    start, end = complex(*span.coords[0]), complex(*span.coords[-1])
    # On a y-down page, a quarter turn by -1j is to the left.
    outward = (end - start) / abs(end - start) * (-1j if opening.swing == "left" else 1j)
    face = outward * thickness / 2
    if opening.kind == "window":
        add_shape(group, _slab(span, thickness - 1), fill=GLASS)
        add_shape(group, span)
    elif opening.door_type == "open":
        add_shape(group, span, stroke_dasharray="4 5", stroke_opacity=0.5)
    elif opening.leaf == "sliding":
        for low, high, side in ((0, 0.55, 1), (0.45, 1, -1)):
            panel = substring(span, low, high, normalized=True)
            add_shape(group, panel.buffer(side * LEAF, single_sided=True), fill=WOOD)
    elif opening.swing and opening.leaf == "folding":
        peak = face + outward * abs(end - start) / 5
        for jamb, step in ((start, (end - start) / 8), (end, (start - end) / 8)):
            fold = [_xy(jamb), _xy(jamb + step + peak), _xy(jamb + 2 * step)]
            add_shape(group, LineString(fold), stroke_width=2.5)
    elif opening.swing and opening.leaf == "double":
        for hinge in (start, end):
            _draw_swing(group, hinge + face, (start + end) / 2 + face, outward)
    elif opening.swing and opening.hinge:
        hinge, latch = (start, end) if opening.hinge == "start" else (end, start)
        _draw_swing(group, hinge + face, latch + face, outward)
    else:
        add_shape(group, _slab(span, LEAF), fill=WOOD)


def _draw_swing(group: Element, hinge: complex, latch: complex, outward: complex) -> None:
    width = abs(latch - hinge)
    tip = hinge + outward * width
    halfway = hinge + (tip + latch - 2 * hinge) / 2**0.5
    sweep = arc_points(_xy(tip), _xy(latch), bulge_through(_xy(tip), _xy(halfway), _xy(latch)))
    add_shape(group, LineString(sweep), stroke_width=0.8, stroke_opacity=0.6)
    depth = (latch - hinge) / width * LEAF
    add_shape(group, shapely.Polygon([_xy(point) for point in (hinge, tip, tip + depth, hinge + depth)]), fill=WOOD)


def _slab(line: LineString, thickness: float) -> BaseGeometry:
    return line.buffer(thickness / 2, cap_style="flat", join_style="mitre")


def _xy(point: complex) -> Point:
    return point.real, point.imag
