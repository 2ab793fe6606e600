"""A page for each floor, all at the largest usual scale that fits the paper."""

import itertools
from collections.abc import Iterator

from ml.plan.document import Floor, Plan, Scale
from webapp.exports.levels import Level, levels_of
from webapp.exports.names import plain
from webapp.exports.options import ExportError, Options, Paper
from webapp.exports.rendering import render
from webapp.exports.svg import margins
from webapp.exports.svg.document import document
from webapp.exports.svg.sheet import GAP, MARGIN, Page, Sheet, draw_sheet, extent

PAPERS: dict[Paper, tuple[str, float, float]] = {"a4": ("A4", 21, 29.7), "letter": ("Letter", 21.59, 27.94)}  # in cm
TEXT_CENTIMETRES = 0.35
POINTS_PER_CENTIMETRE = 72 / 2.54
METRIC_RATIOS = (20, 25, 30, 40, 50, 60, 75, 100, 125, 150)
# By ratio, the inches of paper that stand for a foot.
IMPERIAL_RATIOS = {24: "1/2", 32: "3/8", 48: "1/4", 64: "3/16", 96: "1/8", 128: "3/32", 192: "1/16"}
NOT_TO_SCALE = "Not to scale"
BLANK = Floor(id="blank", scale=Scale(metres_per_unit=0.01, source="manual"))


def files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    sheets, width, height = _pages(plan, options)
    points = width * POINTS_PER_CENTIMETRE, height * POINTS_PER_CENTIMETRE
    return {f"{stem}.pdf": render([(document(sheet, ""), *points) for sheet in sheets], "pdf", plain(stem))}


def first_page(plan: Plan, options: Options) -> str:
    """As an SVG, for a preview."""
    return document(_pages(plan, options)[0][0], "First page")


def _pages(plan: Plan, options: Options) -> tuple[list[Sheet], float, float]:
    """With the paper's width and height, turned whichever way allows the larger scale."""
    levels = levels_of(plan if plan.floors else Plan(floors=[BLANK]), options)
    _, short, long = PAPERS[options.paper]
    headings = {
        width: margins.heading(levels, width / TEXT_CENTIMETRES - 2 * MARGIN, options) for width in (short, long)
    }
    for ratio, (width, height) in ((r, p) for r in _ratios(options) for p in ((short, long), (long, short))):
        size, across, down = ratio * TEXT_CENTIMETRES, width / TEXT_CENTIMETRES, height / TEXT_CENTIMETRES
        pages = [Page(across, down, _statement(level, ratio, options)) for level in levels]
        left = down - 2 * MARGIN - (0 if options.bare else headings[width].height + GAP)
        if all(
            _may_fit(level, page, left, size, len(levels) > 1, options)
            for level, page in zip(levels, pages, strict=True)
        ):
            # Only a drawn page shows whether the key to its small rooms fits too.
            sheets = [
                draw_sheet([[level]], levels, size, options, page) for level, page in zip(levels, pages, strict=True)
            ]
            if all(sheet.height <= down * size * (1 + 1e-9) for sheet in sheets):
                return sheets, width, height
    raise ExportError("The address and the small print leave no room for the plan on this paper.")


def _may_fit(level: Level, page: Page, height: float, size: float, has_totals: bool, options: Options) -> bool:
    width = page.width - 2 * MARGIN
    across, down = extent(level, size)
    if across > width or down > height:
        return False
    caption = margins.caption(level, [], width, has_totals, options)
    return down + caption.height + GAP + margins.footer([level], width, size, page.statement, options).height <= height


def _ratios(options: Options) -> Iterator[int]:
    yield from IMPERIAL_RATIOS if options.units == "imperial" else METRIC_RATIOS
    for power, ratio in itertools.product(range(5), (200, 250, 300, 400, 500, 750, 1000, 1250, 1500)):
        yield ratio * 10**power


def _statement(level: Level, ratio: int, options: Options) -> str:
    if level.figures.is_estimated:
        return NOT_TO_SCALE
    scale = f"{IMPERIAL_RATIOS[ratio]}\" = 1' (1:{ratio})" if ratio in IMPERIAL_RATIOS else f"1:{ratio}"
    return f"Scale {scale} on {PAPERS[options.paper][0]}"
