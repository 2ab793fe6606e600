"""Draws furniture, fixtures and stairs where they stand."""

import cmath
import math
from collections.abc import Callable

from ml.plan.document import Symbol
from ml.synthesis.drawing import fixtures, furniture
from ml.synthesis.drawing.canvas import Canvas
from ml.synthesis.drawing.pen import Pen
from ml.synthesis.drawing.style import Style

DRAWINGS: dict[str, Callable[[Pen], None]] = {
    "bed": furniture.bed, "sofa": furniture.sofa, "armchair": furniture.sofa, "dining_table": furniture.dining_table,
    "desk": furniture.desk, "car": furniture.car, "plant": furniture.plant, "coffee_table": furniture.table,
    "boiler": furniture.table, "counter": fixtures.units, "island": fixtures.units, "wardrobe": fixtures.wardrobe,
    "toilet": fixtures.toilet, "bathtub": fixtures.bathtub, "shower": fixtures.shower, "basin": fixtures.basin,
    "cooker": fixtures.cooker, "appliance": fixtures.appliance, "stairs": fixtures.stairs,
    "turning_stairs": fixtures.turning_stairs, "bench": fixtures.bench, "fireplace": fixtures.fireplace,
}  # fmt: skip


def draw_symbols(canvas: Canvas, style: Style, symbols: list[Symbol]) -> None:
    for symbol in sorted(symbols, key=lambda symbol: symbol.type != "rug"):
        with canvas.frame(complex(*symbol.centre), cmath.rect(1, math.radians(symbol.angle))):
            DRAWINGS.get(symbol.type, Pen.box)(Pen(canvas, style, symbol))
