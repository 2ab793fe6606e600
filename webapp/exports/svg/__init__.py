"""A drawing of every floor, side by side at one scale. One SVG unit is one centimetre."""

from xml.etree.ElementTree import Element, indent, tostring

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.areas import net_area, room_areas
from ml.plan.document import Dimension, Floor, Label, Plan
from ml.plan.geometry import FloorGeometry, box_outline
from ml.plan.room_styles import ROOM_STYLES, display_name
from ml.plan.transform import at_scale
from ml.plan.units import METRES_PER_FOOT, Units, format_area
from webapp.exports.names import floor_name, plain
from webapp.exports.svg.fittings import draw_dimension, draw_opening, draw_symbol, draw_text
from webapp.exports.svg.labels import draw_label, text_width
from webapp.exports.svg.markup import INK, MUTED, add, add_shape, number

FONTS = "Inter, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
LONG_SIDE_PIXELS = 1400
MIN_TEXT_SIZE = 20
ESTIMATED = "Estimated scale: all sizes are approximate."


def files(plan: Plan, stem: str, units: Units = "metric") -> dict[str, bytes]:
    floors = [FloorGeometry(at_scale(floor, 0.01)) for floor in plan.floors]
    bounds = [_bounds(floor) for floor in floors]
    size = max([MIN_TEXT_SIZE, *(max(x1 - x0, y1 - y0) / 70 for x0, y0, x1, y1 in bounds)])
    margin = 5 * size  # room for a door that swings outwards
    bottom = margin + max((y1 - y0 for _, y0, _, y1 in bounds), default=0)

    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": FONTS})
    add(root, "title", plain(stem))
    add(root, "rect", width="100%", height="100%", fill="#fff")
    left = margin
    for index, (geometry, (x0, y0, x1, _)) in enumerate(zip(floors, bounds, strict=True)):
        shift = f"translate({number(left - x0)} {number(margin - y0)})"
        _draw_floor(add(root, "g", id=f"floor-{index + 1}", transform=shift), geometry, size, units)
        name = floor_name(geometry.floor, index) if len(floors) > 1 or geometry.floor.name else ""
        caption = " · ".join(filter(None, (name, f"Net area {_area(net_area(geometry), geometry, units)}")))
        add(root, "text", caption, x=left, y=bottom + 5 * size, font_size=1.15 * size, font_weight="600", fill=INK)
        left += max(x1 - x0, text_width(caption) * 1.15 * size) + margin

    _draw_scale_bar(add(root, "g", id="scale-bar"), margin, bottom + 6.6 * size, size, units)
    if any(floor.scale.source == "estimated" for floor in plan.floors):
        add(root, "text", ESTIMATED, x=margin, y=bottom + 9.8 * size, font_size=0.8 * size, fill=MUTED)
    width, height = max(left, 2 * margin + text_width(ESTIMATED) * 0.8 * size), bottom + 12 * size
    zoom = LONG_SIDE_PIXELS / max(width, height)
    root.attrib |= {"width": number(width * zoom), "height": number(height * zoom)}
    root.set("viewBox", f"0 0 {number(width)} {number(height)}")
    indent(root)
    return {f"{stem}.svg": tostring(root, encoding="utf-8", xml_declaration=True)}


def _notes(floor: Floor) -> tuple[list[Label], list[Dimension]]:
    """What was recognised is evidence for the scale, and no part of the drawing."""
    return (
        [label for label in floor.labels if label.origin != "recognised"],
        [dimension for dimension in floor.dimensions if dimension.origin != "recognised"],
    )


def _bounds(geometry: FloorGeometry) -> list[float]:
    texts, dimensions = _notes(geometry.floor)
    shapes: list[BaseGeometry] = [shapely.box(*geometry.bounds)] if geometry.walls else []
    shapes += map(box_outline, [*geometry.floor.symbols, *texts])
    shapes += [shapely.MultiPoint([dimension.start, dimension.end]) for dimension in dimensions]
    return [float(edge) for edge in shapely.total_bounds(shapes)] if shapes else [0, 0, 0, 0]


def _draw_floor(parent: Element, geometry: FloorGeometry, size: float, units: Units) -> None:
    floor = geometry.floor
    rooms = add(parent, "g", class_="rooms", fill_rule="evenodd")
    symbols = add(parent, "g", class_="symbols", stroke=MUTED, stroke_width=0.8, stroke_linejoin="round")
    railings = add(parent, "g", class_="railings", fill="#fff", fill_rule="evenodd", stroke=INK, stroke_width=1)
    walls = add(parent, "g", class_="walls", fill=INK, fill_rule="evenodd")
    openings = add(parent, "g", class_="openings", fill="none", stroke=INK, stroke_width=1)
    labels = add(parent, "g", class_="labels", text_anchor="middle")
    notes = add(parent, "g", class_="notes", text_anchor="middle")

    areas = room_areas(geometry)
    for shape in geometry.rooms:
        name = plain(display_name(shape.room)) or ROOM_STYLES[shape.room.type].name
        area = _area(areas[shape.room.id], geometry, units)
        # Filled to the centre lines, so that the floor runs on through doorways.
        add(add_shape(rooms, shape.face, fill=ROOM_STYLES[shape.room.type].colour), "title", f"{name}, {area}")
        draw_label(labels, shape.outline, shape.room.anchor, name, area, size)
    for wall in floor.walls:
        if wall.kind == "divider":
            line = geometry.centre_lines[wall.id]
            add_shape(rooms, line, fill="none", stroke=MUTED, stroke_opacity=0.4, stroke_dasharray="6 6")
    add_shape(railings, geometry.railing_body(5))
    add_shape(
        walls, geometry.solid.difference(shapely.union_all([geometry.gap(opening) for opening in floor.openings]))
    )
    for opening in floor.openings:
        draw_opening(openings, opening, geometry)
    for symbol in floor.symbols:
        draw_symbol(symbols, symbol)
    texts, dimensions = _notes(floor)
    for text in texts:
        draw_text(notes, text)
    for dimension in dimensions:
        draw_dimension(notes, dimension, size, _roughly(floor), units)


def _roughly(floor: Floor) -> str:
    return "≈ " if floor.scale.source == "estimated" else ""


def _area(square_metres: float, geometry: FloorGeometry, units: Units) -> str:
    return _roughly(geometry.floor) + format_area(square_metres, units)


def _draw_scale_bar(parent: Element, left: float, top: float, size: float, units: Units) -> None:
    unit, name = (100, "m") if units == "metric" else (100 * METRES_PER_FOOT, "ft")
    count = next(step * 10**power for power in range(20) for step in (1, 2, 5) if step * 10**power * unit > 3 * size)
    for block in range(4):
        x, label = left + block * count * unit, f"{block * count} {name if block == 3 else ''}".strip()
        if block < 3:
            fill = "#fff" if block % 2 else INK
            add(parent, "rect", x=x, y=top, width=count * unit, height=0.35 * size, fill=fill, stroke=INK)
        add(parent, "text", label, x=x, y=top + 1.4 * size, font_size=0.7 * size, text_anchor="middle", fill=MUTED)
