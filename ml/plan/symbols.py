"""The one drawing of each symbol, for the canvas, the SVG and the mesh. A symbol's back is at the top."""

import shapely
from pydantic import Field
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Model, Point, Symbol

Edges = tuple[float, float, float, float]  # left, top, right and bottom, in centimetres
Heights = tuple[float, float]  # bottom and top, in metres
_Piece = tuple[BaseGeometry, str | None, Heights | None]


class SymbolPart(Model):
    points: list[Point] = Field(description="As shares of the symbol's width and depth, from its centre.")
    material: str | None = Field(description="None for a line.")
    heights: Heights | None = Field(description="Metres above the floor; none for a part that is only drawn.")


class SymbolDrawing(Model):
    name: str
    width: float = Field(description="The usual width, in metres.")
    depth: float
    parts: list[SymbolPart] = Field(description="In the order that they are painted.")


def drawn_as(symbol: Symbol) -> str:
    """Its key in `SYMBOLS`. A type with no drawing of its own is a box."""
    return symbol.type if symbol.type in SYMBOLS else "other"


def _block(edges: Edges, material: str, heights: Heights | None, radius: float = 0) -> _Piece:
    shape = shapely.box(*edges)
    return shape.buffer(-radius).buffer(radius, quad_segs=3) if radius else shape, material, heights


def _oval(edges: Edges, material: str, heights: Heights) -> _Piece:
    left, top, right, bottom = edges
    matrix = ((right - left) / 2, 0, 0, (bottom - top) / 2, (left + right) / 2, (top + bottom) / 2)
    return affinity.affine_transform(shapely.Point(0, 0).buffer(1, quad_segs=5), matrix), material, heights


def _line(*points: Point) -> _Piece:
    return LineString(points), None, None


def _drawing(name: str, width: float, depth: float, *pieces: _Piece) -> SymbolDrawing:
    parts = [
        SymbolPart(
            points=(shapely.get_coordinates(shape) / (width, depth) - 0.5).round(4).tolist(),
            material=material,
            heights=heights,
        )
        for shape, material, heights in pieces
    ]
    return SymbolDrawing(name=name, width=width / 100, depth=depth / 100, parts=parts)


def _bed(name: str, width: int, pillows: int) -> SymbolDrawing:
    step = (width - 12) / pillows
    return _drawing(
        name, width, 200,
        _block((0, 0, width, 6), "wood", (0, 0.95)),
        _block((0, 6, width, 200), "linen", (0, 0.48), 4),
        *(_block((10 + n * step, 14, 2 + (n + 1) * step, 48), "linen", (0.48, 0.58), 8) for n in range(pillows)),
        _block((1, 64, width - 1, 199), "fabric", (0.48, 0.53), 4),
        _line((1, 86), (width - 1, 86)),
    )  # fmt: skip


def _seat(name: str, width: int, cushions: int) -> SymbolDrawing:
    step = (width - 32) / cushions
    return _drawing(
        name, width, 90,
        *(_block((16 + n * step, 20, 16 + (n + 1) * step, 90), "fabric", (0, 0.43), 5) for n in range(cushions)),
        *(_block((left, 20, left + 16, 86), "fabric", (0, 0.6), 5) for left in (0, width - 16)),
        _block((0, 0, width, 20), "fabric", (0, 0.82), 5),
    )  # fmt: skip


def _chair(middle: float, back: float, facing: int) -> list[_Piece]:
    seat, rest = (sorted((back + facing * near, back + facing * far)) for near, far in ((5, 45), (0, 5)))
    return [
        _block((middle - 21, seat[0], middle + 21, seat[1]), "fabric", (0, 0.45), 6),
        _block((middle - 21, rest[0], middle + 21, rest[1]), "wood", (0, 0.88)),
    ]


def _table(edges: Edges, height: float) -> list[_Piece]:
    left, top, right, bottom = edges
    legs = [(x, y, x + 5, y + 5) for x in (left + 4, right - 9) for y in (top + 4, bottom - 9)]
    return [
        *(_block(leg, "wood", (0, height - 0.04)) for leg in legs),
        _block(edges, "wood", (height - 0.04, height), 3),
    ]


def _sunk(name: str, width: int, depth: int, material: str, height: float, bowl: Edges) -> SymbolDrawing:
    return _drawing(
        name, width, depth,
        _block((0, 0, width, depth), material, (0, height), 3),
        _block(bowl, "water", (height, height + 0.005), min(bowl[2] - bowl[0], bowl[3] - bowl[1]) / 3),
    )  # fmt: skip


SYMBOLS = {
    "bed": _bed("Double bed", 160, 2),
    "single_bed": _bed("Single bed", 90, 1),
    "wardrobe": _drawing(
        "Wardrobe", 150, 60,
        _block((0, 0, 150, 60), "wood", (0, 2)),
        _line((0, 30), (150, 30)),
        *(_line((x, 12), (x + 4, 48)) for x in range(14, 140, 15)),
    ),
    "desk": _drawing("Desk", 130, 100, *_chair(65, 100, -1), *_table((0, 0, 130, 65), 0.74)),
    "sofa": _seat("Sofa", 210, 3),
    "armchair": _seat("Armchair", 88, 1),
    "coffee_table": _drawing("Coffee table", 110, 60, *_table((0, 0, 110, 60), 0.42)),
    "dining_table": _drawing(
        "Dining table", 180, 160,
        *(piece for x in (35, 90, 145) for piece in (*_chair(x, 0, 1), *_chair(x, 160, -1))),
        *_table((0, 35, 180, 125), 0.75),
    ),
    "counter": _drawing("Counter", 180, 60, _block((0, 0, 180, 60), "wood", (0, 0.89)), _line((0, 56), (180, 56))),
    "cooker": _drawing(
        "Cooker", 60, 60,
        _block((0, 0, 60, 60), "ceramic", (0, 0.9)),
        *(_oval((x, y, x + 19, y + 19), "metal", (0.9, 0.915)) for x in (7, 34) for y in (7, 34)),
    ),
    "sink": _sunk("Sink", 80, 60, "ceramic", 0.9, (10, 13, 70, 51)),
    "fridge": _drawing("Fridge", 60, 65, _block((0, 0, 60, 65), "ceramic", (0, 1.8), 2), _line((0, 58), (60, 58))),
    "toilet": _drawing(
        "Toilet", 40, 68,
        _oval((2, 14, 38, 68), "ceramic", (0, 0.41)),
        _oval((9, 27, 31, 60), "water", (0.41, 0.415)),
        _block((0, 0, 40, 19), "ceramic", (0, 0.78), 3),
    ),
    "basin": _sunk("Basin", 56, 44, "ceramic", 0.85, (7, 10, 49, 38)),
    "bathtub": _sunk("Bath", 170, 75, "ceramic", 0.55, (9, 8, 161, 67)),
    "shower": _drawing(
        "Shower", 90, 90,
        _block((0, 0, 90, 90), "ceramic", (0, 0.06), 3),
        _line((4, 4), (86, 86)),
        _line((86, 4), (4, 86)),
        _oval((39, 39, 51, 51), "metal", (0.06, 0.065)),
        _block((0, 88, 55, 90), "glass", (0.06, 2)),
    ),
    "washing_machine": _drawing(
        "Washer", 60, 60,
        _block((0, 0, 60, 60), "ceramic", (0, 0.85), 2),
        _oval((11, 13, 49, 51), "water", (0.85, 0.855)),
    ),
    "stairs": _drawing(
        "Stairs", 300, 90,
        *(_block((25 * n, 0, 25 * n + 25, 90), "wood", (0, 0.2 * n + 0.2)) for n in range(12)),
        _line((12, 45), (288, 45)),
        _line((270, 33), (288, 45), (270, 57)),
    ),
    "car": _drawing(
        "Car", 180, 440,
        _block((0, 0, 180, 440), "fabric", (0.15, 0.85), 40),
        _block((16, 115, 164, 380), "water", (0.85, 1.36), 24),
        _block((22, 170, 158, 335), "fabric", (1.36, 1.4), 12),
    ),
    "plant": _drawing(
        "Plant", 50, 50,
        _oval((12, 12, 38, 38), "ceramic", (0, 0.35)),
        _oval((0, 0, 50, 50), "leaf", (0.35, 0.75)),
        _oval((11, 11, 39, 39), "leaf", (0.75, 1)),
    ),
    "north": _drawing(
        "North arrow", 60, 120,
        _line((19, 28), (19, 0), (41, 28), (41, 0)),
        (shapely.Polygon([(30, 38), (30, 100), (0, 120)]), "wall", None),
        (shapely.Polygon([(30, 38), (60, 120), (30, 100)]), "linen", None),
    ),
    "other": _drawing("Box", 60, 60, _block((0, 0, 60, 60), "wood", (0, 0.75))),
}  # fmt: skip
