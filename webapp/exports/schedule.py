"""The room schedule, as CSV."""

import csv
import io
import re
from collections.abc import Iterator

from ml.plan.areas import Totals, added, room_size, total_of
from ml.plan.document import Plan
from ml.plan.room_styles import ROOM_STYLES
from ml.plan.units import METRES_PER_FOOT, Units
from webapp.exports.figures import TOTAL_NAMES, systems
from webapp.exports.levels import Level, levels_of, room_name
from webapp.exports.options import Options

Cell = str | float
UNITS: dict[Units, tuple[float, str, str]] = {"metric": (1, "m", "m²"), "imperial": (METRES_PER_FOOT, "ft", "sq ft")}
RULES = {
    "net": "Rooms to their inner wall faces, without balconies, garages or inferred rooms",
    "gross_internal": "The net area's rooms and the walls between them",
    "gross_external": "The gross internal area and the walls round it",
    "balconies": "To the railings and wall faces; in no other total",
    "garages": "To the inner wall faces; in no other total",
    "inferred": "Predicted, not measured; in no other total",
}
ALWAYS_LISTED = ("net", "gross_internal", "gross_external")


def files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_inert, row) for row in _rows(plan, options)])
    return {f"{stem}.csv": text.getvalue().encode("utf-8-sig")}  # without the mark, Excel misreads UTF-8


def _rows(plan: Plan, options: Options) -> Iterator[list[Cell]]:
    units, levels = [UNITS[name] for name in systems(options.units)], levels_of(plan, options)
    sizes = [
        name for _, short, square in units for name in (f"Width ({short})", f"Depth ({short})", f"Area ({square})")
    ]
    yield ["Floor", "Name", "Type", *sizes, "Basis", "Rule"]
    for level in levels:
        for shape in level.geometry.rooms:
            room, size = shape.room, room_size(shape.outline)
            figures = [
                round(figure, 2)
                for unit in (100 * metres for metres, _, _ in units)
                for figure in (size.width / unit, size.depth / unit, shape.outline.area / unit**2)
            ]
            rule = f"In {TOTAL_NAMES[total_of(room)].lower()}" + (
                "" if size.is_rectangle else "; largest width and depth"
            )
            basis = _basis([level], room.origin == "inferred")
            yield [level.name, room_name(room), ROOM_STYLES[room.type].name, *figures, basis, rule]
    for level in levels:
        yield from _total_rows(level.name, level.totals, [level], options)
    if len(levels) > 1:
        yield from _total_rows("All floors", added(level.totals for level in levels), levels, options)


def _total_rows(floor: str, totals: Totals, levels: list[Level], options: Options) -> Iterator[list[Cell]]:
    for name, rule in RULES.items():
        if (area := getattr(totals, name)) or name in ALWAYS_LISTED:
            figures = [
                cell for units in systems(options.units) for cell in ("", "", round(area / UNITS[units][0] ** 2, 2))
            ]
            yield [floor, TOTAL_NAMES[name], "Total", *figures, _basis(levels, name == "inferred"), rule]


def _basis(levels: list[Level], is_inferred: bool) -> str:
    if any(level.figures.is_estimated for level in levels):
        return "Inferred, estimated scale" if is_inferred else "Estimated scale"
    return "Inferred" if is_inferred else "Measured"


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs text that begins like a formula, quoted or not. Some begin a cell at each semicolon."""
    return re.sub(r"(^|;)(?=\"*[-=+@－＝＋＠﹣﹦﹢﹫])", r"\1'", cell) if isinstance(cell, str) else cell
