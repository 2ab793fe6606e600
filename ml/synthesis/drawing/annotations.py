"""Writes room names, sizes and dimension chains, and records them on the floor as labels."""

import tomllib
from importlib.resources import files
from itertools import pairwise

from ml.plan.document import Dimension, LabelType
from ml.plan.geometry import FloorGeometry, RoomShape
from ml.plan.rooms import label_point
from ml.synthesis.drawing.canvas import circle, rectangle
from ml.synthesis.drawing.lettering import Lettering
from ml.synthesis.drawing.style import tint

NAMES: dict[str, dict[str, list[str]]] = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))
FITTING_WORDS = ("W", "D", "W/D", "REF", "DW", "F", "R", "WH", "CL", "B", "UB", "PS", "MB", "T", "Sto.", "O")
JAPANESE_FITTING_WORDS = ("洗", "冷", "洗濯機", "冷蔵庫", "下足", "給湯")
UNMEASURED = {"closet", "corridor", "stairs", "toilet"}


def feet(metres: float, form: str) -> str:
    return form.format(*divmod(round(metres / 0.0254), 12))


def label_rooms(lettering: Lettering, geometry: FloorGeometry) -> None:
    style, dice = lettering.style, lettering.style.dice
    feet_form = dice.choice(("{}'{}", "{}'{}\"", "{}'-{}\""))
    has_arrows, has_spans = style.habit(0.55, 0, 0, 0.03), style.habit(0.06, 0.05, 0.05, 0.05)
    has_plates, wander = dice.chance(0.07), style.by_family(0.05, 0.09, 0.14, 0.06)
    for shape in geometry.rooms:
        x0, y0, x1, y1 = shape.outline.bounds
        is_minor = shape.room.type in UNMEASURED
        if is_minor and style.habit(0.65, 0.1, 0.25, 0.3):
            continue
        lines: list[tuple[str, LabelType]] = []
        if style.has_names:
            name = dice.choice(NAMES[lettering.language][shape.room.type])
            shape.room.name = name.upper() if style.is_upper_case else name
            lines.append((shape.room.name, "room_name"))
        if not is_minor or style.sizes == "area":
            lines += [(size, "size") for size in _sizes(lettering, shape, feet_form)]
        if not lines:
            continue
        widest = max(lettering.width(text, style.text_height) for text, _ in lines)
        along = -1j if widest > x1 - x0 and y1 - y0 > 1.3 * (x1 - x0) and dice.chance(0.6) else 1
        room_for = (y1 - y0 if along != 1 else x1 - x0) * dice.uniform(0.65, 1.1)
        height = style.text_height * max(0.42, min(1, room_for / widest))
        spot = complex(*label_point(shape.outline))
        centre = spot + complex(dice.gauss(0, wander * (x1 - x0)), dice.gauss(0, wander * (y1 - y0)))
        is_beside = shape.outline.area < 6 and style.habit(0.15, 0, 0, 0.03)
        if is_beside:
            centre, height, along = _beside(geometry, spot, widest / 2 + dice.uniform(0.1, 0.5)), style.text_height, 1
        if (has_plates and along == 1) or (is_beside and dice.chance(0.5)):
            half = complex(widest * height / style.text_height + 0.1, 1.2 * height * len(lines)) / 2
            plate = rectangle(
                centre.real - half.real, centre.imag - half.imag, centre.real + half.real, centre.imag + half.imag
            )
            lettering.canvas.fill([plate], style.paper)
            lettering.canvas.lines([plate] * dice.randrange(2), style.detail_ink, style.weight * 0.7)
        for row, (text, kind) in enumerate(lines):
            place = centre + along * 1j * height * 1.2 * (row - (len(lines) - 1) / 2)
            geometry.floor.labels.append(lettering.write(text, place, height, 0 if along == 1 else -90, kind))
        if (has_arrows or has_spans) and not is_minor and shape.outline.area > 0.8 * (x1 - x0) * (y1 - y0):
            x, y = x0 + (x1 - x0) * dice.uniform(0.15, 0.85), y0 + (y1 - y0) * dice.uniform(0.15, 0.85)
            for start, end in ((complex(x, y0), complex(x, y1)), (complex(x0, y), complex(x1, y))):
                _draw_arrows(lettering, start, end, is_joined=has_spans)


def label_fittings(lettering: Lettering, geometry: FloorGeometry) -> None:
    dice = lettering.style.dice
    words = FITTING_WORDS + (JAPANESE_FITTING_WORDS * 3 if lettering.language == "ja" else ())
    for symbol in geometry.floor.symbols:
        if symbol.type in ("appliance", "boiler", "cabinet", "wardrobe") and dice.chance(0.4):
            word = dice.choice(words)
            height = min(dice.uniform(0.2, 0.45), 0.6 / lettering.width(word, 1))
            geometry.floor.labels.append(lettering.write(word, complex(*symbol.centre), height))


def _beside(geometry: FloorGeometry, spot: complex, gap: float) -> complex:
    """A small room's label may stand outside the building."""
    x0, _, x1, _ = geometry.bounds
    return complex(x0 - gap if spot.real - x0 < x1 - spot.real else x1 + gap, spot.imag)


def _sizes(lettering: Lettering, shape: RoomShape, feet_form: str) -> list[str]:
    x0, y0, x1, y1 = shape.outline.bounds
    imperial = f"{feet(x1 - x0, feet_form)} x {feet(y1 - y0, feet_form)}"
    metric = f"{x1 - x0:.2f}m x {y1 - y0:.2f}m"
    area = f"{shape.outline.area / 1.62:.1f}帖" if lettering.language == "ja" else f"{shape.outline.area:.1f} m²"
    if lettering.language in ("fr", "fi", "de", "ru"):
        area = area.replace(".", ",")
    forms = {"both": [imperial, f"({metric})"], "feet": [imperial], "metres": [metric], "area": [area]}
    return forms.get(lettering.style.sizes, [])


def _draw_arrows(lettering: Lettering, start: complex, end: complex, is_joined: bool) -> None:
    canvas, style = lettering.canvas, lettering.style
    step = (end - start) / abs(end - start) * style.text_height * 0.5
    for tip, back in ((start, step), (end, -step)):
        canvas.fill([[tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j)]], style.ink)
        canvas.line((tip, tip + back * 1.6), style.ink, style.weight * 0.7)
    if is_joined:
        canvas.line((start, end), style.detail_ink, style.weight * 0.7)


def draw_dimension_chains(lettering: Lettering, geometry: FloorGeometry) -> None:
    canvas, style, floor, dice = lettering.canvas, lettering.style, geometry.floor, lettering.style.dice
    x0, y0, x1, y1 = geometry.solid.bounds
    unit, tick = dice.choice(("mm", "mm", "cm", "m", "feet")), dice.choice(("slash", "slash", "dot", "arrow"))
    ink = style.detail_ink if dice.chance(0.85) else tint(dice, (0.6, 1), (0.5, 0.9))
    gap, height, leader = dice.uniform(0.35, 1.1), min(style.text_height, 0.28), dice.choice((0.12, 0.12, 0.6))
    chains = [(1, y0, -1), (1, y1, 1), (1j, x0, -1), (1j, x1, 1)]
    if style.clutter > 0.5:
        chains += [(1, dice.uniform(y0, y1), 1), (1j, dice.uniform(x0, x1), 1)]
    for along, edge, outwards in dice.sample(chains, dice.randint(2, len(chains))):
        across = 1j / along
        low, high = (x0, x1) if along == 1 else (y0, y1)
        stops = [low]
        for value in sorted(node.x if along == 1 else node.y for node in floor.nodes):
            if value - stops[-1] > 0.9 and high - value > 0.9 and dice.chance(0.4):
                stops.append(value)
        for row, marks in enumerate(dice.choice(([[*stops, high]], [[low, high]], [[*stops, high], [low, high]]))):
            points = [along * mark + across * (edge + outwards * (gap + 0.45 * row)) for mark in marks]
            for point in points:
                canvas.line(
                    (point - across * outwards * leader, point + across * outwards * 0.12), ink, style.weight * 0.7
                )
                if tick == "dot":
                    canvas.fill([circle(point, 0.04)], ink)
                elif tick == "slash":
                    canvas.line((point - 0.07 + 0.07j, point + 0.07 - 0.07j), ink, style.weight * 1.5)
            for start, end in pairwise(points):
                metres = abs(end - start)
                canvas.line((start, end), ink, style.weight * 0.7)
                if tick == "arrow":
                    _draw_arrows(lettering, start, end, is_joined=False)
                printed = {"mm": f"{metres * 1000:.0f}", "cm": f"{metres * 100:.0f}", "m": f"{metres:.2f}"}
                text, place = printed.get(unit) or feet(metres, "{}'-{}\""), (start + end) / 2 - across * height * 0.65
                floor.labels.append(lettering.write(text, place, height, 0 if along == 1 else -90, "size", ink))
                ends = {"start": (start.real, start.imag), "end": (end.real, end.imag)}
                floor.dimensions.append(
                    Dimension.model_validate({"id": f"d{len(floor.dimensions)}", "metres": metres, **ends})
                )
