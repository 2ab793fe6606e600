"""The ways to set a room's label, each with a cost: what it loses by being smaller, turned, wrapped or cut."""

import itertools
from dataclasses import dataclass
from functools import cached_property

from ml.plan.areas import room_size
from ml.plan.geometry import RoomShape
from webapp.exports.figures import Figures
from webapp.exports.fonts import text_width, wrap
from webapp.exports.levels import room_name

FIGURE_SIZE = 0.82
LINE_HEIGHT = 1.22
PADDING = 0.22
SHRINK_COSTS = {1: 0, 0.88: 0.7, 0.76: 1.6, 0.65: 3, 0.55: 5.5}
TURN_COST = 3.8
WRAP_COST = 0.9
NO_SIZE_COST = 3.5
NO_FIGURES_COST = 6.5
SHORT_NAME_COST = 3
SHORT_NAMES = {"closet": "Cl.", "bathroom": "Bath", "washroom": "Wash"}
# A size says little of these, and of a cupboard, so they give only their area.
UNSIZED = ("corridor", "stairs")
MIN_SIZED_SQUARE_METRES = 2


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    baseline: float  # below the label's centre
    is_name: bool


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    figures: tuple[str, ...]
    size: float
    is_turned: bool
    cost: float

    @cached_property
    def box(self) -> tuple[float, float]:
        """Along the text and across it."""
        widths = [text_width(name, True) for name in self.names] + [FIGURE_SIZE * text_width(f) for f in self.figures]
        return (max(widths) + 2 * PADDING) * self.size, self._height + PADDING * self.size

    @property
    def extent(self) -> tuple[float, float]:
        """Across the page and down it."""
        return self.box[::-1] if self.is_turned else self.box

    def lines(self) -> list[Line]:
        lines, top = [], -self._height / 2
        for index, text in enumerate(self.names + self.figures):
            is_name = index < len(self.names)
            size = self.size * (1 if is_name else FIGURE_SIZE)
            top += size * LINE_HEIGHT
            lines.append(Line(text, size, top - 0.27 * size, is_name))
        return lines

    @property
    def _height(self) -> float:
        return self.size * LINE_HEIGHT * (len(self.names) + FIGURE_SIZE * len(self.figures))


def layouts(shape: RoomShape, figures: Figures, size: float, is_in_capitals: bool) -> list[Layout]:
    room, square_metres = shape.room, shape.outline.area / 100**2
    names = _wrappings(room_name(room).upper() if is_in_capitals and not room.name else room_name(room))
    if not room.name and room.type in SHORT_NAMES:
        names[SHORT_NAMES[room.type].upper() if is_in_capitals else SHORT_NAMES[room.type],] = SHORT_NAME_COST
    mark = ("inferred",) if room.origin == "inferred" else ()
    area = figures.area(square_metres)
    details: dict[tuple[str, ...], float] = {(*mark, area): 0}
    if room.type not in UNSIZED and square_metres >= MIN_SIZED_SQUARE_METRES:
        details = {(*mark, *figures.size(room_size(shape.outline)), area): 0, (*mark, area): NO_SIZE_COST}
    if figures.units == "both":
        one_each = (Figures(units, figures.is_estimated).area(square_metres) for units in ("metric", "imperial"))
        details[*mark, *one_each] = details[*mark, area] + WRAP_COST
    details[mark] = max(details.values()) / 2 + NO_FIGURES_COST
    return [
        Layout(name, detail, size * step, is_turned, names[name] + details[detail] + cost + is_turned * TURN_COST)
        for name, detail, (step, cost), is_turned in itertools.product(
            names, details, SHRINK_COSTS.items(), (False, True)
        )
    ]


def keyed_layouts(number: int, size: float) -> list[Layout]:
    steps = [step for step in SHRINK_COSTS if step < 0.8] + [0.45]
    return [Layout((f"({number})",), (), size * step, False, 8 * (1 - step)) for step in steps]


def _wrappings(name: str) -> dict[tuple[str, ...], float]:
    """On one, two and three lines. Only scripts that have no spaces are broken within a word."""
    whole = text_width(name, True)
    longest = max(text_width(word, True) if max(word) < "\u2e80" else 3 for word in name.split(" "))
    found: dict[tuple[str, ...], float] = {(name,): 0}
    for share in (0.7, 0.55, 0.4):
        if len(lines := tuple(wrap(name, max(longest, whole * share), True))) <= 3:
            found.setdefault(lines, WRAP_COST * (len(lines) - 1))
    return found
