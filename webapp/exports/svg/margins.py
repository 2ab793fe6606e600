"""What stands round the plans: the heading, each floor's caption, the scale and the small print. Lengths are in ems."""

import base64
import io
from xml.etree.ElementTree import Element

from PIL import Image, ImageColor

from ml.plan.areas import added
from ml.plan.document import Symbol
from ml.plan.units import METRES_PER_FOOT, Units
from webapp.exports.figures import ESTIMATED, INFERRED, Figures, systems
from webapp.exports.levels import Level
from webapp.exports.names import plain
from webapp.exports.options import Options
from webapp.exports.svg.column import EM, Column
from webapp.exports.svg.fittings import draw_symbol
from webapp.exports.svg.markup import add, add_text
from webapp.exports.svg.themes import LOOKS, WHITE, Look

LOGO_BOX = (12, 4)
SCALE_WIDTH = 15
NORTH_WIDTH = 4
NOTICES_WIDTH = 20  # with less beside the scale bars, the notices go under them
SMALL = 0.8
PALE = 130  # a brand colour lighter than this is too faint for text


def heading(levels: list[Level], width: float, options: Options) -> Column:
    """The address, the totals of the whole plan, and the logo."""
    look, column = LOOKS[options.theme], Column(width)
    if options.bare:
        return column
    logo = _logo(options.brand.logo)
    words = Column(width - (logo.width + 2 if logo.width else 0))
    words.write(plain(options.address), 1.9, _accent(options), is_bold=True)
    figures = Figures(options.units, any(level.figures.is_estimated for level in levels))
    totals = added(level.totals for level in levels)
    areas = figures.totals(totals, "net", "gross_internal", "gross_external")
    words.write_items([f"{len(levels)} floors", *areas] if len(levels) > 1 else areas, 0.95, look.ink)
    words.write_items(figures.apart(totals), SMALL, look.muted)
    height = max(words.height, logo.height)
    column.put(words, 0, (height - words.height) / 2)
    column.put(logo, width - logo.width, (height - logo.height) / 2)
    if height:
        column.height += 0.8
        _rule(column, 0.18 if options.brand.colour else 0.07, options.brand.colour or look.ink)
    return column


def caption(level: Level, key: list[str], width: float, has_totals: bool, options: Options) -> Column:
    look, column = LOOKS[options.theme], Column(width, "middle")
    if not options.bare:
        column.write(level.title[:120], 1.3, _accent(options), is_bold=True)
        if has_totals:
            column.write_items(level.figures.totals(level.totals, "net", "gross_internal"), SMALL, look.muted)
            column.write_items(level.figures.apart(level.totals), SMALL, look.muted)
    column.write_items(key, SMALL, look.muted)
    return column


def footer(levels: list[Level], width: float, size: float, statement: str, options: Options) -> Column:
    """The scale bars and the north arrow on the left, and the notices on the right. An em is `size` centimetres."""
    look, column = LOOKS[options.theme], Column(width)
    if options.bare and not options.labels:
        return column
    if not options.bare:
        _rule(column, 0.05, look.faint)
        column.height += 0.8
    top, left = column.height, SCALE_WIDTH + 1
    is_estimated = any(level.figures.is_estimated for level in levels)
    bars = Column(SCALE_WIDTH)
    bars.group.set("id", "scale-bar")
    for units in systems(options.units):
        _scale_bar(bars, units, size, is_estimated, look)
    bars.write(statement, SMALL, look.ink, is_bold=True)
    column.put(bars, 0, top)
    if options.north is not None and not any(symbol.type == "north" for level in levels for symbol in level.symbols):
        column.put(_north_arrow(options.north, look), left, top)
        left += NORTH_WIDTH + 1

    if width - left < NOTICES_WIDTH:
        notices, left, top = Column(width), 0, column.height + 0.4
    else:
        notices = Column(width - left, "end")
    if not options.bare:
        notices.write(plain(options.brand.contact), 0.9, _accent(options), is_bold=True)
    if is_estimated:
        notices.write(ESTIMATED, SMALL, look.ink)
    if any(level.has_inferred for level in levels):
        notices.write(INFERRED, SMALL, look.ink)
    if not options.bare:
        notices.write(plain(options.disclaimer), SMALL, look.muted)
    if notices.height:
        column.put(notices, left, top)
    return column


def _accent(options: Options) -> str:
    colour = options.brand.colour
    return colour if colour and ImageColor.getcolor(colour, "L") < PALE else LOOKS[options.theme].ink  # type: ignore[operator]


def _rule(column: Column, thickness: float, colour: str) -> None:
    add(column.group, "rect", y=column.height * EM, width=column.width * EM, height=thickness * EM, fill=colour)
    column.height += thickness


def _logo(png: bytes) -> Column:
    if not png:
        return Column(0)
    width, height = Image.open(io.BytesIO(png), formats=["PNG"]).size
    zoom = min(LOGO_BOX[0] / width, LOGO_BOX[1] / height)
    column = Column(width * zoom)
    column.height = height * zoom
    image = add(column.group, "image", id="logo", width=column.width * EM, height=column.height * EM)
    image.set("xlink:href", f"data:image/png;base64,{base64.b64encode(png).decode()}")
    return column


def _scale_bar(column: Column, units: Units, size: float, is_estimated: bool, look: Look) -> None:
    unit, name = (100 / size, "m") if units == "metric" else (100 * METRES_PER_FOOT / size, "ft")
    steps = (step * 10**power for power in range(-1, 12) for step in (1, 2, 5))
    step = next(step for step in steps if step * unit > 1.9 and step >= (0.5 if units == "metric" else 1))
    blocks, top = max(1, min(5, int((SCALE_WIDTH - 2.5) / (step * unit)))), (column.height + 0.3) * EM
    for block in range(blocks + 1):
        x, text = block * step * unit * EM, f"{block * step:g}"
        if block < blocks:
            bar: Element = add(column.group, "rect", x=x, y=top, width=step * unit * EM, height=0.3 * EM)
            bar.attrib |= {"fill": WHITE if block % 2 else look.ink, "stroke": look.ink}
        else:
            text = f"{'≈ ' if is_estimated else ''}{text} {name}"
        anchor = "middle" if block else "start"
        add_text(column.group, text, 0.7 * EM, x=x, y=top + 1.15 * EM, text_anchor=anchor, fill=look.muted)
    column.height += 1.8


def _north_arrow(degrees: float, look: Look) -> Column:
    column = Column(NORTH_WIDTH)
    column.height = 3.2
    arrow = Symbol(id="north", type="north", centre=(2 * EM, 1.6 * EM), width=1.4 * EM, depth=2.8 * EM, angle=degrees)
    draw_symbol(add(column.group, "g", stroke=look.ink, stroke_width=1.2, stroke_linejoin="round"), arrow, look)
    return column
