"""Draws what is built in: sanitary ware, kitchen units and stairs."""

import numpy as np

from ml.synthesis.drawing.canvas import circle
from ml.synthesis.drawing.pen import Pen
from ml.synthesis.drawing.style import grey

BURNERS = {
    "four": (0.28 + 0.3j, 0.72 + 0.3j, 0.28 + 0.72j, 0.72 + 0.72j),
    "five": (0.22 + 0.28j, 0.78 + 0.28j, 0.5 + 0.5j, 0.22 + 0.72j, 0.78 + 0.72j),
    "three": (0.27 + 0.65j, 0.73 + 0.65j, 0.5 + 0.3j),
    "pair": (0.27 + 0.5j, 0.73 + 0.5j),
    "row": (0.5 + 0.28j, 0.5 + 0.72j),
    "diagonal": (0.3 + 0.68j, 0.68 + 0.32j),
    "one": (0.5 + 0.5j,),
}


def toilet(pen: Pen) -> None:
    dice = pen.dice
    form, tank = dice.pick({"egg": 6, "pan": 3, "slab": 1 + 3 * pen.style.is_rendered}), dice.uniform(0.2, 0.34)
    inset = dice.uniform(0.02, 0.15)
    if form == "slab":
        pen.oval(0, 0, 1, 1, dice.uniform(2.5, 8))
        pen.line(1j * tank, 1 + 1j * tank)
        return
    if form == "egg":
        if dice.chance(0.5):
            pen.box(0.28, 0.1, 0.72, 0.6)
        pen.oval(inset, tank + dice.uniform(-0.08, 0.08), 1 - inset, 1, dice.uniform(0.95, 1.3))
    else:
        front = [complex(0.5 + (0.5 - inset) * z.real, 0.6 + 0.4 * z.imag) for z in circle(0, 1) if z.imag >= 0]
        pen.shape([inset, 1 - inset, *front, inset + 0.6j, inset])
    if dice.chance(0.45):
        pen.oval(inset + 0.14, tank + 0.14, 0.86 - inset, 0.9)
    if form == "egg" or dice.chance(0.7):
        wider = dice.choice((0, 0, 0.12))
        pen.oval(-wider, 0, 1 + wider, tank, dice.choice((2.5, 6, 40)))


def bathtub(pen: Pen) -> None:
    dice = pen.dice
    form, rim = dice.pick({"oval": 6, "bullet": 3, "free": 0.8, "wedge": 0.7}), dice.uniform(0.04, 0.11)
    u, v = rim / pen.width, rim / pen.depth
    if form == "wedge":
        pen.shape([0, 1, 1 + 1j, 0.8j, 0])
        pen.shape([u + 1j * v, 1 - u + 1j * v, 1 - u + 1j * (1 - v), u + 1j * (0.8 - v), u + 1j * v], pen.pale)
        return
    pen.oval(0, 0, 1, 1, dice.uniform(1.2, 3) if form == "free" else 80)
    tap = dice.choice((0, 1))
    if form == "bullet":
        end = [complex(0.75 + (0.25 - u) * z.imag, 0.5 + (0.5 - v) * z.real) for z in circle(0, 1) if z.imag >= 0]
        path = [complex(1.5 * u, v), complex(1.5 * u, 1 - v), *end, complex(0.75, v), complex(1.5 * u, v)]
        pen.shape([complex(abs(tap - point.real), point.imag) for point in path], pen.pale)
    else:
        pen.oval(u, v, 1 - u, 1 - v, dice.choice((1, 1.5, 2.5, 4, 7, 12)), pen.pale)
    if dice.chance(0.7):
        pen.disc(complex(abs(tap - 0.17), 0.5), 0.03)
    if dice.chance(0.25):
        pen.line(tap + 0.5j, abs(tap - 0.12) + 0.5j)


def basin(pen: Pen) -> None:
    dice = pen.dice
    pen.oval(0, 0, 1, 1, dice.choice((1.2, 2, 30, 30, 30)))
    if dice.chance(0.2):
        pen.disc(0.5 + 0.52j, dice.uniform(0.3, 0.42) * min(pen.width, pen.depth), pen.pale, dice.choice((1, 1, 5)))
        return
    squareness, margin = dice.choice((1, 1, 4, 12)), dice.uniform(0.05, 0.14)
    for u0, u1 in pen.divisions(dice.choice((0.45, 0.9))):
        pen.oval(u0 + margin, 0.22, u1 - margin, 0.88, squareness, pen.pale)
        if dice.chance(0.5):
            pen.disc(complex((u0 + u1) / 2, 0.55), 0.025)
    pen.line(0.5 + 0.05j, 0.5 + 0.4j)


def cooker(pen: Pen) -> None:
    dice = pen.dice
    is_dark = dice.chance(0.4 if pen.style.is_furniture_filled else 0.06)
    if is_dark or dice.chance(0.85):
        pen.oval(0, 0, 1, 1, dice.choice((8, 60, 60)), grey(dice.uniform(10, 150)) if is_dark else pen.pale)
    few = 4 if pen.style.language in ("ja", "zh", "ko") else 0.3
    odds = {"four": 6, "five": 0.7, "three": few, "pair": few, "diagonal": few, "row": few / 2, "one": few / 2}
    layout = dice.pick(odds)
    fill = dice.choice((pen.ink, grey(dice.uniform(60, 220)))) if is_dark or dice.chance(0.2) else pen.pale
    radius, mark = dice.uniform(0.05, 0.12), dice.pick({"none": 4, "ring": 3, "star": 2, "grate": 1})
    for centre in BURNERS[layout]:
        size = radius * dice.choice((1, 1, 0.75))
        pen.disc(centre, size, fill)
        if mark == "ring":
            pen.disc(centre, size * 0.45)
        elif mark != "none":
            for spoke in (1, 1j):
                pen.line(centre - spoke * size * 2.2, centre + spoke * size * 2.2)
        if mark == "grate":
            pen.line(*(centre + 0.3 * 1j ** (corner + 0.5) for corner in range(5)))
    if dice.chance(0.4):
        v = dice.choice((0.1j, 0.92j))
        pen.line(v, 1 + v)


def units(pen: Pen) -> None:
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


def wardrobe(pen: Pen) -> None:
    if pen.dice.chance(0.8 if pen.style.family == "technical" else 0.35):
        units(pen)
        return
    pen.box()
    pen.line(0.5j, 1 + 0.5j)
    for u0, u1 in pen.divisions(pen.dice.uniform(0.1, 0.2)):
        lean = pen.dice.uniform(-0.04, 0.04) / pen.width
        pen.line((u0 + u1) / 2 - lean + 0.15j, (u0 + u1) / 2 + lean + 0.85j)


def shower(pen: Pen) -> None:
    if pen.dice.chance(0.3):
        pen.shape([0, 1, 1 + 0.45j, 0.85 + 0.85j, 0.45 + 1j, 1j, 0])
    else:
        pen.box()
        if pen.dice.chance(0.6):
            pen.cross()
        else:
            pen.box(0.08, 0.08, 0.92, 0.92)
    pen.oval(0.44, 0.44, 0.56, 0.56)


def appliance(pen: Pen) -> None:
    pen.dashes = pen.dice.choice(((), (), (0.06, 0.04)))
    pen.box()
    mark = pen.dice.pick({"drum": 2, "cross": 2, "bolt": 2, "tray": 1.5, "none": 3})
    if mark == "drum":
        pen.oval(0.17, 0.17, 0.83, 0.83)
    elif mark == "cross":
        pen.cross()
    elif mark == "tray":
        pen.oval(0.1, 0.1, 0.9, 0.9, 9)
    elif mark == "bolt":
        pen.line(1j, 0.55 + 0.3j, 0.45 + 0.7j, 1)


def stairs(pen: Pen) -> None:
    pen.box()
    for u, _ in pen.divisions(0.25):
        pen.line(u, u + 1j)
    if pen.dice.chance(0.7):
        pen.line(0.05 + 0.5j, 0.9 + 0.5j, 0.84 + 0.4j, 0.84 + 0.6j, 0.9 + 0.5j)
    if pen.dice.chance(0.3):
        pen.line(0.5, 0.7 + 1j)
    if pen.dice.chance(0.3):
        pen.box(0, 0.94, 1, 1)


def turning_stairs(pen: Pen) -> None:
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


def bench(pen: Pen) -> None:
    pen.box()
    for v in np.arange(0, 1, pen.dice.uniform(0.07, 0.13) / pen.depth) if pen.dice.chance(0.75) else (0.5,):
        pen.line(1j * v, 1 + 1j * v)


def fireplace(pen: Pen) -> None:
    pen.box()
    pen.shape([0.3 + 0.2j, 0.7 + 0.2j, 0.85 + 1j, 0.15 + 1j, 0.3 + 0.2j], pen.pale)
