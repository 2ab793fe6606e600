"""The layers of one floor, in its own centimetres. `size` is the height of the sheet's ordinary text."""

import math
import statistics
from xml.etree.ElementTree import Element

import shapely
from shapely import affinity

from ml.plan.document import Label
from webapp.exports.labels import RoomLabel, place_labels
from webapp.exports.levels import Level, room_name
from webapp.exports.notes import drawn_dimensions, note_shapes
from webapp.exports.options import Options
from webapp.exports.svg.fittings import dashes, draw_opening, draw_symbol
from webapp.exports.svg.markup import add, add_layer, add_shape, add_text, placed
from webapp.exports.svg.textures import add_texture
from webapp.exports.svg.themes import LOOKS, WHITE, Look

MAX_LABEL_SIZE = 32
NOTE_SIZE = 0.85
SHADOW_STEPS = (2, 4.5, 7)


def draw_floor(level: Level, size: float, options: Options) -> tuple[Element, list[str]]:
    """The floor's group, and the key to the rooms that are labelled with a number."""
    # A sheet of many floors or rooms has large text, which would crowd rooms of an ordinary size.
    usual_side = math.sqrt(statistics.median([shape.outline.area for shape in level.geometry.rooms] or [0]))
    look, size = LOOKS[options.theme], min(size, options.emphasis * max(MAX_LABEL_SIZE, usual_side / 12))
    line = size / 20
    floor = Element("g", {"id": f"floor-{level.number}", "fill-rule": "evenodd"})
    floor.attrib |= {"inkscape:groupmode": "layer", "inkscape:label": level.name}

    _draw_rooms(add_layer(floor, "rooms"), level, look, size)
    symbols = add_layer(floor, "symbols", stroke=look.muted, stroke_width=0.7 * line, stroke_linejoin="round")
    for symbol in level.symbols:
        draw_symbol(symbols, symbol, look)
    _draw_walls(floor, level, look, line)
    openings = add_layer(floor, "openings", stroke=look.ink, stroke_width=line, stroke_linejoin="round")
    for opening in level.openings:
        draw_opening(openings, opening, look, line)
    _draw_notes(add_layer(floor, "notes", text_anchor="middle", fill=look.ink), level, look, size)

    labels, key = place_labels(level, size, note_shapes(level, NOTE_SIZE * size)) if options.labels else ([], [])
    layer = add_layer(floor, "labels", text_anchor="middle")
    for label in labels:
        _draw_label(layer, label, look)
    return floor, key


def _add_hatch(parent: Element, identifier: str, step: float, colour: str) -> str:
    """The fill that marks a room as inferred."""
    tile = add(parent, "pattern", id=identifier, width=step, height=step, patternUnits="userSpaceOnUse")
    tile.set("patternTransform", "rotate(45)")
    add(tile, "rect", x=0.45 * step, width=0.1 * step, height=step, fill=colour, opacity=0.5)
    return f"url(#{identifier})"


def _draw_rooms(layer: Element, level: Level, look: Look, size: float) -> None:
    prefix, rooms = layer.get("id"), level.geometry.rooms
    definitions = add(layer, "defs")
    for shape in rooms:
        # Filled to the centre lines, so that the floor runs on through doorways.
        path = add_shape(layer, shape.face, fill=look.rooms[shape.room.type])
        mark = " (inferred)" if shape.room.origin == "inferred" else ""
        add(path, "title", f"{room_name(shape.room)}{mark}, {level.figures.area(shape.outline.area / 100**2)}")
    known = [shape for shape in rooms if shape.room.origin != "inferred"]
    for texture in sorted({look.textures[shape.room.type] for shape in known if look.textures}):
        add_texture(definitions, texture, f"{prefix}-{texture}", level.grain)
        faces = shapely.multipolygons([shape.face for shape in known if look.textures[shape.room.type] == texture])
        add_shape(layer, faces, fill=f"url(#{prefix}-{texture})")
    if inferred := [shape.face for shape in rooms if shape.room.origin == "inferred"]:
        hatch = _add_hatch(definitions, f"{prefix}-hatch", 0.7 * size, look.muted)
        add_shape(layer, shapely.multipolygons(inferred), class_="inferred", fill=hatch)
    for is_inferred in (False, True):
        if not (dividers := level.lines("divider", is_inferred)).is_empty:
            path = add_shape(layer, dividers, fill="none", stroke=look.faint if is_inferred else look.muted)
            path.attrib |= {"stroke-width": f"{size / 30:.2f}", "stroke-dasharray": dashes(size / 16)}


def _draw_walls(floor: Element, level: Level, look: Look, line: float) -> None:
    known, inferred = level.walls
    if look.has_shadows:
        # Shifted copies, since a blur would turn a PDF's page into pixels.
        shadows = add_layer(floor, "shadows", fill="#000", fill_opacity=0.05)
        for step in SHADOW_STEPS:
            add_shape(shadows, affinity.translate(known, 0.8 * step, step))
    railings = add_layer(floor, "railings", fill=WHITE, stroke=look.ink, stroke_width=line)
    add_shape(railings, level.railings(False))
    walls = add_layer(floor, "walls", fill=look.ink)
    if level.has_inferred:
        add_shape(railings, level.railings(True), class_="inferred", stroke=look.faint)
        add_shape(walls, inferred, class_="inferred", fill=look.faint)
    add_shape(walls, known)


def _draw_notes(layer: Element, level: Level, look: Look, size: float) -> None:
    for dimension in drawn_dimensions(level, NOTE_SIZE * size):
        add_shape(layer, dimension.strokes, fill="none", stroke=look.ink, stroke_width=size / 24)
        figure = dimension.figure
        _add_backing(group := _add_note(layer, figure), figure.width, 1.1 * figure.depth, WHITE)
        group[:] = group[::-1]
    for text in level.texts:
        _add_note(layer, text)


def _add_note(layer: Element, note: Label) -> Element:
    group = add(layer, "g", transform=placed(*note.centre, note.angle))
    add_text(group, note.text, note.depth, y=0.33 * note.depth)
    return group


def _draw_label(layer: Element, label: RoomLabel, look: Look) -> None:
    group = add(layer, "g", transform=placed(*label.centre, -90 * label.layout.is_turned))
    if label.is_on_clutter or label.room.origin == "inferred":
        _add_backing(group, *label.layout.box, look.rooms[label.room.type])
    for line in label.layout.lines():
        add_text(
            group, line.text, line.size, line.is_name, y=line.baseline, fill=look.ink if line.is_name else look.muted
        )


def _add_backing(group: Element, width: float, height: float, colour: str) -> None:
    corner = min(width, height) / 8
    add(
        group, "rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=corner, fill=colour, fill_opacity=0.9
    )
