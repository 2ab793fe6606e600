"""Draws loose furniture."""

import cmath
import math

import numpy as np

from ml.synthesis.drawing.pen import Pen


def bed(pen: Pen) -> None:
    dice = pen.dice
    if dice.chance(0.5):
        has_lamps, size = dice.chance(0.6), dice.uniform(0.35, 0.55) / pen.width
        for u in dice.sample((-size - 0.03, 1.03), dice.choice((1, 2, 2))):
            pen.box(u, 0, u + size, 0.2)
            if has_lamps:
                pen.disc(complex(u + size / 2, 0.1), 0.12, pen.pale)
    pen.oval(0, 0, 1, 1, dice.choice((12, 60, 60)))
    if dice.chance(0.35):
        pen.box(0, 0, 1, 0.04, pen.fabric())
    gap, squareness, fold = dice.uniform(0.02, 0.1), dice.choice((2.5, 4, 30)), dice.uniform(0.2, 0.36)
    for row in range(dice.pick({0: 1, 1: 6, 2: 2.5})):
        for u0, u1 in pen.divisions(dice.choice((0.85, 0.85, 0.6))):
            v = 0.04 + 0.08 * row
            pen.oval(u0 + gap * (1 + row), v, u1 - gap * (1 + row), v + dice.uniform(0.14, 0.19), squareness, pen.pale)
    cover = dice.pick({"line": 2, "band": 3, "corner": 3, "quilt": 3, "diagonal": 0.7})
    if cover == "line":
        pen.line(1j * fold, 1 + 1j * fold)
    elif cover == "diagonal":
        pen.line(1j * fold, 1 + 1j * fold, 1j)
    else:
        pen.oval(-0.01, fold, 1.01, 1, 30, pen.fabric())
        if cover == "corner":
            reach = dice.uniform(0.15, 0.4)
            first, second = complex(dice.uniform(0, 0.65), fold), complex(1, fold + reach)
            pen.shape([first, second, complex(dice.uniform(0.55, 0.75), fold + reach * 0.9), first], pen.pale)
        elif dice.chance(0.7):
            pen.box(0, fold, 1, fold + dice.uniform(0.05, 0.14), pen.pale)
    for _ in range(dice.choice((0, 0, 1, 2) if pen.style.is_rendered else (0, 0, 0, 1))):
        v = dice.uniform(0.45, 0.8)
        pen.box(0, v, 1, v + dice.uniform(0.05, 0.2), pen.fabric())


def sofa(pen: Pen) -> None:
    dice = pen.dice
    arm, squareness = dice.uniform(0.08, 0.24) / pen.width, dice.choice((3, 6, 40, 40))
    back, seat = dice.uniform(0.15, 0.33), dice.choice((0.65, 0.65, 0.9, 9))
    pen.oval(0, 0, 1, dice.choice((0.9, 1)), squareness * 2)
    if dice.chance(0.5):
        for u in (0, 1 - arm):
            pen.oval(u, dice.choice((0, back)), u + arm, 0.95, squareness)
    has_backs = dice.chance(0.45)
    cushions = [(arm + u0 * (1 - 2 * arm), arm + u1 * (1 - 2 * arm)) for u0, u1 in pen.divisions(seat)]
    chaise = dice.choice((cushions[0], cushions[-1])) if len(cushions) > 2 and dice.chance(0.3) else None
    for u0, u1 in cushions:
        pen.oval(u0, back, u1, dice.uniform(1.5, 2) if (u0, u1) == chaise else 1, squareness, pen.pale)
        if has_backs:
            pen.oval(u0, back * 0.6, u1, back + 0.15, squareness, pen.pale)
    for u0, u1 in pen.divisions(dice.uniform(0.3, 0.5)) if dice.chance(0.15 + 0.4 * pen.style.is_rendered) else ():
        if arm < (u0 + u1) / 2 < 1 - arm and dice.chance(0.8):
            pen.oval(u0, back, u1, back + dice.uniform(0.15, 0.3), 2.5, dice.choice((pen.pale, pen.fabric())))
    for u in (arm + 0.07, 0.93 - arm) if pen.width > 1.2 and dice.chance(0.3) else ():
        pen.shape([complex(u, 0.45) + z for z in (-0.07, -0.16j, 0.07, 0.16j, -0.07)], pen.fabric())


def dining_table(pen: Pen) -> None:
    dice = pen.dice
    size, squareness, tucked = dice.uniform(0.19, 0.24), dice.choice((1.3, 3, 6, 40)), dice.uniform(0, 0.4)
    seat, has_backs = pen.fabric() if dice.chance(0.5) else pen.pale, dice.chance(0.5)
    u, v = size / pen.width, size / pen.depth
    is_round = pen.width < 1.25 * pen.depth and dice.chance(0.6)
    has_heads = is_round or dice.chance(0.5)
    end, side = (2 * u * (1 - tucked * 2) + 0.02) * has_heads, 2 * v * (1 - tucked * 2) + 0.02
    chairs = [(complex(u, 0.5), -1 + 0j), (complex(1 - u, 0.5), 1 + 0j)] * has_heads
    count = 1 if is_round else max(1, round(pen.width * (1 - 2 * end) / 0.6))
    for across in end + (1 - 2 * end) * (np.arange(count) + 0.5) / count:
        chairs += [(complex(across, v), -1j), (complex(across, 1 - v), 1j)]
    if is_round and dice.chance(0.5):
        count, turn = dice.randint(3, 6), dice.uniform(0, 2)
        chairs = [(0.5 + 0.5j + (0.5 - u) * w, w) for w in np.exp(1j * (turn + math.tau * np.arange(count) / count))]
    for centre, outwards in chairs:
        pen.disc(centre, size, seat, squareness)
        if has_backs:
            ends = (outwards * (0.65 + 0.9j), outwards * (0.65 - 0.9j))
            pen.line(*(centre + complex(z.real * u, z.imag * v) for z in ends))
    pen.oval(end, side, 1 - end, 1 - side, 1 if is_round else dice.choice((1.3, 10, 60, 60)))
    if dice.chance(0.5 if pen.style.is_rendered else 0.15):
        for centre, _ in chairs:
            pen.disc(0.5 + 0.5j + (centre - 0.5 - 0.5j) * 0.45, 0.09, pen.style.paper)


def desk(pen: Pen) -> None:
    pen.disc(complex(pen.dice.uniform(0.35, 0.65), 0.75), 0.24, pen.pale, pen.dice.choice((1, 3)))
    pen.box(0, 0, 1, 0.6)
    if pen.dice.chance(0.4):
        pen.box(0.35, 0.1, 0.65, 0.4, pen.pale)


def car(pen: Pen) -> None:
    pen.oval(0, 0, 1, 1, 4)
    pen.oval(0.1, 0.25, 0.9, 0.88, 4, pen.pale)
    pen.oval(0.16, 0.4, 0.84, 0.76, 6)


def plant(pen: Pen) -> None:
    for leaf in range(14):
        tip = cmath.rect(pen.dice.uniform(0.3, 0.5), leaf * 0.45)
        pen.shape([0.5 + 0.5j + tip * z for z in (0, 0.6 + 0.2j, 1, 0.6 - 0.2j, 0)])


def table(pen: Pen) -> None:
    pen.oval(0, 0, 1, 1, pen.dice.choice((1, 8, 40)))
    for _ in range(pen.dice.choice((0, 1, 3) if pen.style.is_rendered else (0, 0, 1))):
        pen.disc(complex(pen.dice.uniform(0.25, 0.75), 0.5), 0.1, pen.fabric(), pen.dice.choice((1, 20)))
