"""Draws inside one symbol's box, in the box's own units: 0 to 1 across, and 0 at the back."""

import numpy as np

from ml.plan.document import Symbol
from ml.synthesis.drawing.canvas import Canvas, Colour, Path, circle, rectangle
from ml.synthesis.drawing.floors import mottle
from ml.synthesis.drawing.style import Style, blend, grey, tint

LOOSE = {"bed", "sofa", "armchair", "dining_table", "coffee_table", "desk", "rug", "car", "cabinet", "plant"}
CERAMIC = {"toilet", "basin", "bathtub", "shower", "appliance"}


class Pen:
    def __init__(self, canvas: Canvas, style: Style, symbol: Symbol) -> None:
        self.canvas, self.style, self.dice = canvas, style, style.dice
        self.width, self.depth = symbol.width, symbol.depth
        self.dashes: tuple[float, ...] = (0.09, 0.06) if style.is_furniture_dashed and symbol.type in LOOSE else ()
        self.ink = style.furniture_ink if symbol.type in LOOSE else style.fixture_ink
        self.body = style.ceramic if symbol.type in CERAMIC else style.paper
        if style.is_furniture_filled and symbol.type not in CERAMIC:
            self.body = self.fabric() if style.floors == "textured" else grey(self.dice.uniform(165, 240))
        if style.is_rendered and symbol.type in LOOSE and self.dice.chance(0.4):
            self.body = tint(self.dice, (0.03, 0.2), (0.75, 0.97), 0.08)  # linen, hardly apart from a pale floor
        self.pale = blend(self.body, style.paper, self.dice.uniform(0.2, 0.9))

    def fabric(self) -> Colour:
        """Any colour where furniture is coloured in."""
        if self.style.floors != "textured":
            return self.body
        return tint(self.dice, (0, 0.55), (0.2, 1), self.dice.choice((0.07, 0.1, 0.1, None)))

    def line(self, *points: complex, is_dashed: bool = False) -> None:
        dashes = (0.09, 0.06) if is_dashed else self.dashes
        ink = blend(self.body, (0, 0, 0), 0.3) if self.style.is_rendered else self.ink
        self.canvas.line(self._metres(points), ink, self.style.symbol_weight, dashes)

    def shape(self, path: Path, fill: Colour | None = None) -> None:
        ring, colour = self._metres(path), fill or self.body
        if not self.style.is_rendered:
            self.canvas.fill([ring], colour)
            self.line(*path)
            return
        self.canvas.fill([[point + 0.025 + 0.03j for point in ring]], blend(colour, (0, 0, 0), 0.4))
        self.canvas.fill([ring], colour)
        if np.ptp(np.real(ring)) > 0.5:
            with self.canvas.clipped([ring]):
                mottle(self.canvas, self.style, (self.dice.randint(2, 25), self.dice.randint(2, 12)), 0)

    def box(self, u0: float = 0, v0: float = 0, u1: float = 1, v1: float = 1, fill: Colour | None = None) -> None:
        self.shape(rectangle(u0, v0, u1, v1), fill)

    def oval(
        self, u0: float, v0: float, u1: float, v1: float, squareness: float = 1, fill: Colour | None = None
    ) -> None:
        unit = np.asarray(circle(0, 1))
        u, v = (np.sign(axis) * np.abs(axis) ** (1 / squareness) / 2 + 0.5 for axis in (unit.real, unit.imag))
        self.shape((u0 + (u1 - u0) * u + 1j * (v0 + (v1 - v0) * v)).tolist(), fill)

    def disc(self, centre: complex, metres: float, fill: Colour | None = None, squareness: float = 1) -> None:
        u, v = metres / self.width, metres / self.depth
        self.oval(centre.real - u, centre.imag - v, centre.real + u, centre.imag + v, squareness, fill)

    def cross(self, u0: float = 0, u1: float = 1) -> None:
        self.line(u0, u1 + 1j)
        self.line(u1, u0 + 1j)

    def divisions(self, metres: float) -> list[tuple[float, float]]:
        count = max(1, round(self.width / metres))
        return [(index / count, (index + 1) / count) for index in range(count)]

    def _metres(self, path: Path) -> Path:
        return [complex((point.real - 0.5) * self.width, (point.imag - 0.5) * self.depth) for point in path]
