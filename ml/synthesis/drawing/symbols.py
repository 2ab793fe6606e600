"""Draws furniture, fixtures and stairs. Each drawing uses its box's own units: 0 to 1 across, 0 at the back."""

import cmath
import math
from collections.abc import Callable

import numpy as np

from ml.plan.document import Symbol
from ml.synthesis.drawing.canvas import Canvas, Colour, Path, circle, rectangle
from ml.synthesis.drawing.style import Style, blend, grey, tint

LOOSE = {"bed", "sofa", "armchair", "dining_table", "coffee_table", "desk", "rug", "car"}
CERAMIC = {"toilet", "basin", "bathtub", "shower", "appliance"}


class Pen:
    def __init__(self, canvas: Canvas, style: Style, symbol: Symbol) -> None:
        self.canvas, self.style, self.dice = canvas, style, style.dice
        self.width, self.depth = symbol.width, symbol.depth
        self.dashes = (0.09, 0.06) if style.is_furniture_dashed and symbol.type in LOOSE else ()
        self.body = style.paper
        if style.is_furniture_filled and symbol.type not in CERAMIC:
            coloured = tint(self.dice, (0.05, 0.5), (0.35, 0.95), self.dice.choice((0.08, 0.1, None)))
            self.body = coloured if style.floors == "textured" else grey(self.dice.uniform(165, 240))
        self.pale = blend(self.body, style.paper, 0.5)

    def line(self, *points: complex, is_dashed: bool = False) -> None:
        dashes = (0.09, 0.06) if is_dashed else self.dashes
        self.canvas.line(self._metres(points), self.style.detail_ink, self.style.weight, dashes)

    def shape(self, path: Path, fill: Colour | None = None) -> None:
        self.canvas.fill([self._metres(path)], fill or self.body)
        self.line(*path)

    def box(self, u0: float = 0, v0: float = 0, u1: float = 1, v1: float = 1, fill: Colour | None = None) -> None:
        self.shape(rectangle(u0, v0, u1, v1), fill)

    def oval(
        self, u0: float, v0: float, u1: float, v1: float, squareness: float = 1, fill: Colour | None = None
    ) -> None:
        unit = np.asarray(circle(0, 1))
        u, v = (np.sign(axis) * np.abs(axis) ** (1 / squareness) / 2 + 0.5 for axis in (unit.real, unit.imag))
        self.shape((u0 + (u1 - u0) * u + 1j * (v0 + (v1 - v0) * v)).tolist(), fill)

    def cross(self, u0: float = 0, u1: float = 1) -> None:
        self.line(u0, u1 + 1j)
        self.line(u1, u0 + 1j)

    def divisions(self, metres: float) -> list[tuple[float, float]]:
        count = max(1, round(self.width / metres))
        return [(index / count, (index + 1) / count) for index in range(count)]

    def _metres(self, path: Path) -> Path:
        return [complex((point.real - 0.5) * self.width, (point.imag - 0.5) * self.depth) for point in path]


def _bed(pen: Pen) -> None:
    pen.box()
    for u0, u1 in pen.divisions(0.85):
        pen.oval(u0 + 0.06, 0.04, u1 - 0.06, 0.21, 4, pen.pale)
    pen.box(0, 0.28, 1, pen.dice.choice((0.4, 1)), pen.pale)
    if pen.dice.chance(0.4):
        pen.line(0.6 + 0.28j, 1 + 0.55j, 0.6 + 0.5j, 0.6 + 0.28j)
    if pen.dice.chance(0.5):
        for u in (-0.45 / pen.width, 1 + 0.05 / pen.width):
            pen.box(u, 0, u + 0.4 / pen.width, 0.2)


def _sofa(pen: Pen) -> None:
    arm, squareness = 0.17 / pen.width, pen.dice.choice((4, 30))
    pen.oval(0, 0, 1, 0.95, squareness * 2)
    for u0, u1 in pen.divisions(0.7):
        pen.oval(arm + u0 * (1 - 2 * arm), 0.25, arm + u1 * (1 - 2 * arm), 1, squareness, pen.pale)


def _dining_table(pen: Pen) -> None:
    if pen.width < 1.5 and pen.dice.chance(0.6):
        for seat in (0.5 + 0.37 * 1j**quarter for quarter in range(4)):
            pen.oval(seat.real - 0.13, seat.imag - 0.13, seat.real + 0.13, seat.imag + 0.13, 3, pen.pale)
        pen.oval(0.18, 0.18, 0.82, 0.82)
        return
    for u0, u1 in pen.divisions(0.62):
        for v in (0, 0.72):
            pen.oval(u0 + 0.06, v, u1 - 0.06, v + 0.28, 5, pen.pale)
    pen.box(0, 0.22, 1, 0.78)


def _desk(pen: Pen) -> None:
    pen.oval(0.32, 0.5, 0.68, 1, 3, pen.pale)
    pen.box(0, 0, 1, 0.6)


def _units(pen: Pen) -> None:
    """A run of cupboards or worktop, plain or with a mark on each unit."""
    pen.box()
    is_drafted = pen.style.family == "technical"
    mark = pen.dice.pick(
        {"plain": 1 if is_drafted else 6, "units": 3 * is_drafted + 0.5, "marks": 2 * is_drafted + 0.3}
    )
    if mark != "plain":
        for u0, u1 in pen.divisions(0.58):
            pen.line(u0, u0 + 1j)
            if mark == "marks" and pen.dice.chance(0.4):
                pen.dice.choice((pen.cross, lambda a, b: pen.line(a, b + 1j)))(u0, u1)
    if pen.dice.chance(0.5 if is_drafted else 0.1):
        v = pen.dice.choice((0.5, 0.55, 0.9)) * 1j
        pen.line(v, 1 + v, is_dashed=pen.dice.chance(0.6))


def _wardrobe(pen: Pen) -> None:
    if pen.dice.chance(0.8 if pen.style.family == "technical" else 0.35):
        _units(pen)
        return
    pen.box()
    pen.line(0.5j, 1 + 0.5j)
    for u0, u1 in pen.divisions(pen.dice.uniform(0.1, 0.2)):
        lean = pen.dice.uniform(-0.04, 0.04) / pen.width
        pen.line((u0 + u1) / 2 - lean + 0.15j, (u0 + u1) / 2 + lean + 0.85j)


def _toilet(pen: Pen) -> None:
    pen.oval(0.08, 0.2, 0.92, 1, 1.2)
    if pen.dice.chance(0.5):
        pen.oval(0.24, 0.4, 0.76, 0.88)
    pen.oval(0, 0, 1, 0.28, 6)


def _bathtub(pen: Pen) -> None:
    pen.box()
    pen.oval(0.05, 0.11, 0.95, 0.89, pen.dice.uniform(1.3, 4))
    pen.oval(0.13, 0.45, 0.17, 0.55)


def _shower(pen: Pen) -> None:
    if pen.dice.chance(0.3):
        pen.shape([0, 1, 1 + 0.45j, 0.85 + 0.85j, 0.45 + 1j, 1j, 0])
    else:
        pen.box()
        if pen.dice.chance(0.6):
            pen.cross()
        else:
            pen.box(0.08, 0.08, 0.92, 0.92)
    pen.oval(0.44, 0.44, 0.56, 0.56)


def _basin(pen: Pen) -> None:
    pen.oval(0, 0, 1, 1, pen.dice.choice((1.6, 30, 30)))
    squareness = pen.dice.choice((1, 4))
    for u0, u1 in pen.divisions(0.45):
        pen.oval(u0 + 0.1, 0.22, u1 - 0.1, 0.88, squareness)
    pen.line(0.5 + 0.05j, 0.5 + 0.4j)


def _cooker(pen: Pen) -> None:
    pen.box(fill=pen.style.ink if pen.dice.chance(0.08) else pen.pale)
    fill = pen.style.detail_ink if pen.dice.chance(0.2) else pen.pale
    for u in (0.12, 0.56):
        for v in (0.1, 0.55):
            pen.oval(u, v, u + 0.32, v + 0.35, fill=fill)


def _appliance(pen: Pen) -> None:
    pen.box()
    mark = pen.dice.pick({"drum": 2, "cross": 2, "bolt": 2, "none": 1})
    if mark == "drum":
        pen.oval(0.17, 0.17, 0.83, 0.83)
    elif mark == "cross":
        pen.cross()
    elif mark == "bolt":
        pen.line(1j, 0.55 + 0.3j, 0.45 + 0.7j, 1)


def _stairs(pen: Pen) -> None:
    pen.box()
    for u, _ in pen.divisions(0.25):
        pen.line(u, u + 1j)
    if pen.dice.chance(0.7):
        pen.line(0.05 + 0.5j, 0.9 + 0.5j, 0.84 + 0.4j, 0.84 + 0.6j, 0.9 + 0.5j)
    if pen.dice.chance(0.3):
        pen.line(0.5, 0.7 + 1j)
    if pen.dice.chance(0.3):
        pen.box(0, 0.94, 1, 1)


def _turning_stairs(pen: Pen) -> None:
    is_spiral = pen.dice.chance(0.15)
    if is_spiral:
        pen.oval(0, 0, 1, 1)
        for rim in circle(0.5 + 0.5j, 0.5)[::2]:
            pen.line(0.5 + 0.5j, rim)
        return
    pen.box()
    for u, _ in pen.divisions(0.25):
        if u < 0.6:
            pen.line(u, u + 1j)
    for rim in pen.dice.choice(([], [1, 1 + 0.5j, 1 + 1j], [0.8, 1 + 0.1j, 1 + 0.37j, 1 + 0.63j, 1 + 0.9j, 0.8 + 1j])):
        pen.line(0.58 + 0.5j, rim)
    pen.box(0, 0.48, 0.6, 0.52)
    pen.line(0.05 + 0.25j, 0.8 + 0.25j, 0.8 + 0.75j, 0.1 + 0.75j)


def _bench(pen: Pen) -> None:
    pen.box()
    for v in np.arange(0, 1, pen.dice.uniform(0.07, 0.13) / pen.depth) if pen.dice.chance(0.75) else (0.5,):
        pen.line(1j * v, 1 + 1j * v)


def _car(pen: Pen) -> None:
    pen.oval(0, 0, 1, 1, 4)
    pen.oval(0.1, 0.25, 0.9, 0.88, 4, pen.pale)
    pen.oval(0.16, 0.4, 0.84, 0.76, 6)


def _plant(pen: Pen) -> None:
    for leaf in range(14):
        tip = cmath.rect(pen.dice.uniform(0.3, 0.5), leaf * 0.45)
        pen.shape([0.5 + 0.5j + tip * z for z in (0, 0.6 + 0.2j, 1, 0.6 - 0.2j, 0)])


def _fireplace(pen: Pen) -> None:
    pen.box()
    pen.shape([0.3 + 0.2j, 0.7 + 0.2j, 0.85 + 1j, 0.15 + 1j, 0.3 + 0.2j], pen.pale)


def _table(pen: Pen) -> None:
    pen.oval(0, 0, 1, 1, pen.dice.choice((1, 8, 40)))


DRAWINGS: dict[str, Callable[[Pen], None]] = {
    "bed": _bed, "sofa": _sofa, "armchair": _sofa, "dining_table": _dining_table, "desk": _desk, "counter": _units,
    "island": _units, "wardrobe": _wardrobe, "toilet": _toilet, "bathtub": _bathtub, "shower": _shower,
    "basin": _basin, "cooker": _cooker, "appliance": _appliance, "stairs": _stairs, "turning_stairs": _turning_stairs,
    "bench": _bench, "car": _car, "plant": _plant, "fireplace": _fireplace, "coffee_table": _table, "boiler": _table,
}  # fmt: skip


def draw_symbols(canvas: Canvas, style: Style, symbols: list[Symbol]) -> None:
    for symbol in sorted(symbols, key=lambda symbol: symbol.type != "rug"):
        with canvas.frame(complex(*symbol.centre), cmath.rect(1, math.radians(symbol.angle))):
            DRAWINGS.get(symbol.type, Pen.box)(Pen(canvas, style, symbol))
