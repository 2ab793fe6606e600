"""Pictures with no plan in them, so that the network learns to find nothing: forms, charts, façades, scenes."""

import cmath

import cv2
import numpy as np

from ml.synthesis.drawing.canvas import Canvas, Pixels, circle, rectangle
from ml.synthesis.drawing.clutter import drafting_code
from ml.synthesis.drawing.lettering import Lettering
from ml.synthesis.drawing.margins import fill_margins
from ml.synthesis.drawing.style import Style, tint

SIDE_METRES, SIDE_PIXELS = 12, 420


def draw_decoy(style: Style) -> Pixels:
    canvas = Canvas(SIDE_PIXELS, SIDE_PIXELS, SIDE_PIXELS / SIDE_METRES, style.paper)
    lettering = Lettering(canvas, style)
    style.dice.choice((_scene, _scene, _form, _form, _facade, _prose))(lettering)
    fill_margins(lettering, complex(SIDE_METRES, SIDE_METRES), [])
    return canvas.finish()


def _scene(lettering: Lettering) -> None:
    canvas, dice = lettering.canvas, lettering.style.dice
    canvas.pixels[:] = tint(dice, (0, 0.5), (0.4, 1))
    for _ in range(dice.randint(4, 70)):
        width, height = dice.log_uniform(0.05, 5), dice.log_uniform(0.2, 5)
        place, turn = complex(dice.uniform(0, 12), dice.uniform(0, 12)), dice.choice((0, 0, dice.uniform(0, 3)))
        with canvas.frame(place, cmath.rect(1, turn)):
            shape = dice.choice((rectangle(-width, -height, width, height), circle(0, width / 2)))
            canvas.fill([shape], tint(dice, (0, 0.6), (0.05, 1)))
    for cells in (4, 20, 150):
        shade = dice.arrays().uniform(0, dice.uniform(5, 50), (cells, cells, 1)).astype(np.uint8).repeat(3, axis=2)
        cv2.subtract(canvas.pixels, cv2.resize(shade, canvas.pixels.shape[:2]), dst=canvas.pixels)


def _form(lettering: Lettering) -> None:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    width, height, gap = dice.uniform(1.2, 4), dice.log_uniform(0.4, 2.5), dice.choice((0, 0, 0.4))
    weight = dice.log_uniform(0.01, 0.09)
    for y in np.arange(0.7, 11.5 - height, height + gap):
        for x in np.arange(0.7, 11.5 - width, width + gap):
            canvas.line(rectangle(x, y, x + width, y + height), style.ink, weight)
            if dice.chance(0.7):
                lettering.write(drafting_code(dice)[:8], complex(x + width / 2, y + height / 2), 0.28)


def _facade(lettering: Lettering) -> None:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    roof = [0.5 + 5j, complex(dice.uniform(2, 6), 2), complex(dice.uniform(6, 10), 2), 11.5 + 5j, 0.5 + 5j]
    canvas.lines([roof, rectangle(1, 5, 11, 10.5)], style.ink, style.wall_weight)
    canvas.line((10.5j, 12 + 10.5j), style.ink, dice.uniform(0.02, 0.2))
    with canvas.clipped([dice.choice((roof, rectangle(1, 5, 11, 10.5)))]):
        canvas.hatch(dice.uniform(0.1, 0.3), dice.choice((0, 90)), style.detail_ink, style.weight)
    for x in np.arange(1.6, 9.5, dice.uniform(1.8, 3)):
        for y in (5.6, 8.2):
            canvas.fill([rectangle(x, y, x + 1.2, y + 1.4)], style.glass)
            canvas.lines([rectangle(x, y, x + reach, y + 1.4) for reach in (0.6, 1.2)], style.ink, style.wall_weight)


def _prose(lettering: Lettering) -> None:
    dice = lettering.style.dice
    height = dice.log_uniform(0.2, 1.5)
    for y in np.arange(1, 11, height * 1.4):
        lettering.write(" ".join(drafting_code(dice) for _ in range(int(3 / height))), complex(6, y), height)
