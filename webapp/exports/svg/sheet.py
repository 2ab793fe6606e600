"""Lays floors and their margins out on a sheet. One SVG unit is one centimetre of the building."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from webapp.exports.levels import Level
from webapp.exports.options import Options
from webapp.exports.svg import margins
from webapp.exports.svg.column import EM, Column
from webapp.exports.svg.floor import MAX_LABEL_SIZE, draw_floor
from webapp.exports.svg.markup import add_layer, placed

# In ems.
MARGIN = 3
GAP = 2
MIN_WIDTH = 46
MIN_BARE_WIDTH = 28
MIN_CAPTION_WIDTH = 20
EMS_ACROSS = 56  # the plans' longer side
MIN_TEXT_SIZE = 14  # in centimetres
BEST_ASPECT = 1.45


@dataclass(frozen=True)
class Sheet:
    root: Element
    width: float
    height: float


@dataclass(frozen=True)
class Page:
    """A sheet of a fixed size, in ems."""

    width: float
    height: float
    statement: str  # of its scale


def fitted_sheet(levels: list[Level], options: Options) -> Sheet:
    """Every floor at one scale, on a sheet that is just large enough."""
    rows = min((_rows(levels, columns) for columns in range(1, len(levels) + 1)), key=_misfit, default=[])
    width, height = _extent(rows)
    size = max(MIN_TEXT_SIZE, width / EMS_ACROSS / 1.15, height / EMS_ACROSS)
    # The text of a large plan's margins would dwarf its rooms' labels.
    return draw_sheet(rows, levels, options.emphasis * max(min(size, MAX_LABEL_SIZE), 0.78 * size), options)


def draw_sheet(
    rows: list[list[Level]], whole: list[Level], size: float, options: Options, page: Page | None = None
) -> Sheet:
    """`whole` is every floor that the heading totals, and `size` an em in centimetres. Too full a page grows."""
    margin = MARGIN if page or not options.bare else 1.5
    least = 0 if options.bare and not options.labels else MIN_BARE_WIDTH if options.bare else MIN_WIDTH
    widths = [sum(_cell_width(level, size, options) + GAP for level in row) - GAP for row in rows]
    width = max(page.width - 2 * margin if page else least, *widths, 1)
    shown = [level for row in rows for level in row]
    heading = margins.heading(whole, width, options)
    footer = margins.footer(shown, width, size, page.statement if page else "", options)

    root, captions = Element("svg"), Column(width)
    shifts = []
    for row, row_width in zip(rows, widths, strict=True):
        left, spare = 0.0, (width - row_width) / len(row)
        bottom = captions.height + (GAP if captions.height else 0) + max(extent(level, size)[1] for level in row)
        for level in row:
            cell = _cell_width(level, size, options) + spare
            floor, key = draw_floor(level, size, options)
            x0, _, x1, y1 = level.bounds
            root.append(floor)
            shifts.append(((left + cell / 2) * size - (x0 + x1) / 2, (bottom - _pad(level)) * size - y1))
            caption = margins.caption(level, key, cell, len(whole) > 1, options)
            captions.put(caption, left, bottom + (0.9 if caption.height else 0))
            left += cell + GAP

    above, below = (column.height + GAP if column.height else 0 for column in (heading, footer))
    body = max(captions.height, page.height - 2 * margin - above - below if page else 1)
    top = margin + above + (body - captions.height) / 2
    for floor, (x, y) in zip(root, shifts, strict=True):
        floor.set("transform", placed(x + margin * size, y + top * size))
    height = 2 * margin + above + body + below
    for name, column, y in (
        ("heading", heading, margin),
        ("captions", captions, top),
        ("footer", footer, height - margin - footer.height),
    ):
        add_layer(root, name, transform=placed(margin * size, y * size, zoom=size / EM)).append(column.group)
    return Sheet(root, (width + 2 * margin) * size, height * size)


def extent(level: Level, size: float) -> tuple[float, float]:
    """A floor's width and height in ems."""
    x0, y0, x1, y1 = level.bounds
    return (x1 - x0) / size + 2 * _pad(level), (y1 - y0) / size + 2 * _pad(level)


def _pad(level: Level) -> float:
    """Room for the figures of dimension lines."""
    return 1.3 if level.dimensions else 0


def _cell_width(level: Level, size: float, options: Options) -> float:
    return max(extent(level, size)[0], MIN_CAPTION_WIDTH if options.labels or not options.bare else 0)


def _rows(levels: list[Level], columns: int) -> list[list[Level]]:
    return [levels[start : start + columns] for start in range(0, len(levels), columns)]


def _extent(rows: list[list[Level]]) -> tuple[float, float]:
    """In centimetres, with a tenth more for the gaps."""
    width = max((sum(extent(level, 1)[0] for level in row) for row in rows), default=0)
    return width * 1.05, 1.1 * sum(max(extent(level, 1)[1] for level in row) for row in rows)


def _misfit(rows: list[list[Level]]) -> float:
    """The width of the smallest listing photograph that would hold them."""
    width, height = _extent(rows)
    return max(width, BEST_ASPECT * height)
