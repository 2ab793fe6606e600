"""The DXF's layers, and what goes on each."""

from functools import cache

import shapely
from ezdxf.document import Drawing
from ezdxf.enums import InsertUnits
from ezdxf.filemanagement import new
from ezdxf.zoom import window
from shapely import LineString, Polygon

from ml.plan.document import Symbol
from ml.plan.symbols import SYMBOLS, drawn_as
from webapp.exports.dxf.pen import CAPITAL_HEIGHT, STYLE, Pen
from webapp.exports.figures import ESTIMATED, INFERRED
from webapp.exports.labels import place_labels
from webapp.exports.levels import Level
from webapp.exports.names import plain
from webapp.exports.notes import note_shapes
from webapp.exports.options import Options

# Names in the manner of the AIA's guidelines, with a CAD colour number and a line weight in hundredths of a millimetre.
LAYERS = {
    "A-WALL": (7, 35), "A-WALL-PATT": (8, 0), "A-DOOR": (30, 18), "A-GLAZ": (150, 18), "A-FLOR-HRAL": (8, 18),
    "A-FLOR-STRS": (8, 13), "A-FURN": (8, 13), "A-AREA": (92, 9), "A-AREA-PATT": (8, 9), "A-AREA-IDEN": (7, 18),
    "A-ANNO-DIMS": (12, 13), "A-ANNO-NOTE": (7, 18), "A-ANNO-SYMB": (7, 18), "A-ANNO-TTLB": (7, 25),
}  # fmt: skip
SYMBOL_LAYERS = {"stairs": "A-FLOR-STRS", "north": "A-ANNO-SYMB"}
INFERRED_COLOUR = 6
# In centimetres.
TEXT_SIZE = 24
DIMENSION_OFFSET = 60
FLOOR_GAP = 400
MIN_FLOOR_WIDTH = 700


def draw(levels: list[Level], options: Options) -> Drawing:
    is_imperial = options.units == "imperial"
    zoom = 1 / 2.54 if is_imperial else 10
    drawing = new("R2010", units=InsertUnits.Inches if is_imperial else InsertUnits.Millimeters)
    _add_styles(drawing, zoom, options)
    space, left, top = drawing.modelspace(), 0.0, 0.0
    for level in levels:
        x0, y0, x1, y1 = level.bounds
        pen = Pen(space, zoom, (x0 - left, y1))
        _draw_building(pen, level)
        _draw_annotations(pen, level, options)
        left, top = left + max(x1 - x0, MIN_FLOOR_WIDTH) + FLOOR_GAP, max(top, y1 - y0)
    if address := plain(options.address):
        place = (0, -top - 2.5 * DIMENSION_OFFSET)
        Pen(space, zoom, (0, 0)).text(address, place, 2 * TEXT_SIZE, _layer(drawing, "A-ANNO-TTLB"), is_left=True)
    window(space, (-FLOOR_GAP * zoom, -FLOOR_GAP * zoom), (left * zoom, (top + FLOOR_GAP) * zoom))
    return drawing


def _add_styles(drawing: Drawing, zoom: float, options: Options) -> None:
    drawing.styles.add(STYLE, font="arial.ttf")
    drawing.linetypes.add("DASHED", [16 * zoom, 10 * zoom, -6 * zoom])
    size = 0.8 * TEXT_SIZE * CAPITAL_HEIGHT * zoom
    style = {"dimtxsty": STYLE, "dimtxt": size, "dimtsz": size / 2, "dimtad": 1, "dimtih": 0, "dimtoh": 0, "dimdec": 0}
    style |= {"dimgap": size / 3, "dimexe": size / 2, "dimexo": size / 2, "dimlfac": 1}
    drawing.dimstyles.add(STYLE, dxfattribs=style | ({"dimpost": '<>"'} if options.units == "imperial" else {}))


def _layer(drawing: Drawing, name: str, is_inferred: bool = False) -> str:
    """Made when first used. Whatever is inferred has a dashed layer of its own."""
    colour, weight = LAYERS[name]
    name += "-INFERRED" if is_inferred else ""
    if name not in drawing.layers:
        linetype = "DASHED" if is_inferred else "Continuous"
        drawing.layers.add(name, color=INFERRED_COLOUR if is_inferred else colour, lineweight=weight, linetype=linetype)
    return name


def _draw_building(pen: Pen, level: Level) -> None:
    drawing = pen.space.doc
    for shape in level.geometry.rooms:
        is_inferred = shape.room.origin == "inferred"
        pen.outline(shape.outline, _layer(drawing, "A-AREA", is_inferred))
        if is_inferred:
            pen.fill(shape.outline, _layer(drawing, "A-AREA-PATT", True), is_hatched=True)
    pen.fill(level.walls[0], _layer(drawing, "A-WALL-PATT"))
    for is_inferred in (False, True):
        for name, lines in (("A-WALL", level.walls[is_inferred]), ("A-FLOR-HRAL", level.railings(is_inferred))):
            if not lines.is_empty:
                pen.outline(lines, _layer(drawing, name, is_inferred))
    for drawn in level.openings:
        layer = _layer(
            drawing, "A-DOOR" if drawn.opening.kind == "door" else "A-GLAZ", drawn.opening.origin == "inferred"
        )
        for part, line in drawn.parts:
            pen.outline(line.simplify(0.01), layer, linetype="DASHED" if part.is_dashed else "BYLAYER")
    for symbol in level.symbols:
        _insert(pen, symbol)


def _insert(pen: Pen, symbol: Symbol) -> None:
    drawing, kind = pen.space.doc, drawn_as(symbol)
    usual = (100 * SYMBOLS[kind].width, 100 * SYMBOLS[kind].depth)
    if (name := kind.upper()) not in drawing.blocks:
        block = drawing.blocks.new(name)
        for line in _visible_lines(kind):
            block.add_lwpolyline((shapely.get_coordinates(line) * usual * (pen.zoom, -pen.zoom)).round(4).tolist())
    layer = _layer(drawing, SYMBOL_LAYERS.get(kind, "A-FURN"), symbol.origin == "inferred")
    size = {"xscale": symbol.width / usual[0], "yscale": symbol.depth / usual[1]}
    pen.space.add_blockref(name, pen.at(symbol.centre), {"layer": layer, "rotation": -symbol.angle % 360, **size})


@cache
def _visible_lines(kind: str) -> list[LineString]:
    """CAD has no fills to hide a chair under its table, so what a later part covers is cut away."""
    lines, cover = [], shapely.union_all([])
    for part in reversed(SYMBOLS[kind].parts):
        lines += list(shapely.get_parts(LineString(part.points).difference(cover)))
        if part.material:
            cover = cover.union(Polygon(part.points))
    return [line for line in lines if not line.is_empty]


def _draw_annotations(pen: Pen, level: Level, options: Options) -> None:
    drawing, is_estimated = pen.space.doc, level.figures.is_estimated
    labels, key = place_labels(level, TEXT_SIZE, note_shapes(level, TEXT_SIZE)) if options.labels else ([], [])
    for label in labels:
        layer, (x, y) = _layer(drawing, "A-AREA-IDEN", label.room.origin == "inferred"), label.centre
        for line in label.layout.lines():
            drop, is_turned = line.baseline - line.size * CAPITAL_HEIGHT / 2, label.layout.is_turned
            pen.text(line.text, (x + drop, y) if is_turned else (x, y + drop), line.size, layer, -90 * is_turned)
    for note in level.texts:
        pen.text(note.text, note.centre, note.depth, _layer(drawing, "A-ANNO-NOTE"), note.angle)

    spans = [(line.start, line.end, 0.0, level.is_rough(line.start, line.end)) for line in level.dimensions]
    (x0, y0, x1, y1), (left, top, _, bottom) = level.geometry.bounds, level.bounds
    if x1 > x0 and y1 > y0:
        is_rough = is_estimated or any(wall.origin == "inferred" for wall in level.floor.walls)
        spans.append(((x0, y0), (x1, y0), y0 - top + DIMENSION_OFFSET, is_rough))
        spans.append(((x0, y1), (x0, y0), x0 - left + DIMENSION_OFFSET, is_rough))
    for start, end, offset, is_guess in spans:
        pen.dimension(start, end, offset, _layer(drawing, "A-ANNO-DIMS"), is_guess)

    lines = [level.name, *level.figures.totals(level.totals, "net", "gross_internal", "gross_external")]
    lines += [
        ", ".join(level.figures.apart(level.totals)),
        *key,
        ESTIMATED * is_estimated,
        INFERRED * level.has_inferred,
    ]
    for row, text in enumerate(filter(None, lines)):
        place, size = (left, bottom + DIMENSION_OFFSET + 1.4 * TEXT_SIZE * row), TEXT_SIZE * (0.9 if row else 1.4)
        pen.text(text, place, size, _layer(drawing, "A-ANNO-TTLB"), is_left=True)
