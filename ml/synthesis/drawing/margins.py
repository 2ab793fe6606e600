"""What fills a sheet around its plans: titles, small print, logos, north arrows, key plans and watermarks."""

import cmath
import math
from collections.abc import Callable

import shapely

from ml.plan.document import Label
from ml.synthesis.drawing.canvas import circle, rectangle
from ml.synthesis.drawing.clutter import drafting_code
from ml.synthesis.drawing.lettering import Lettering
from ml.synthesis.drawing.style import blend, tint

Ornament = Callable[[Lettering, float], list[Label]]
SMALL_PRINT = (
    "Approximate gross internal area {} sq ft", "TOTAL FLOOR AREA {} SQ.FT.", "For illustration only, not to scale",
    "All measurements are approximate", "Drawing no. {}", "Scale 1:100",
)  # fmt: skip


def _north_arrow(lettering: Lettering, size: float) -> list[Label]:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    points, north = dice.choice((1, 1, 4, 8)), cmath.rect(size * 0.5, dice.uniform(0, math.tau))
    for point in range(points):
        tip = north * cmath.rect(1 - 0.35 * (point % 2) * (points == 8), math.tau * point / points)
        back = -0.7 if points == 1 else 0.2
        canvas.fill([[0, tip, tip * complex(back, 0.25)]], style.ink)
        canvas.line([0, tip, tip * complex(back, -0.25), 0], style.ink, style.weight)
    if dice.chance(0.6):
        canvas.line(circle(0, size * dice.uniform(0.25, 0.5)), style.ink, style.weight * dice.uniform(1, 4))
    return [lettering.write("N", north * 1.3, 0.35)]


def _small_print(lettering: Lettering, size: float) -> list[Label]:
    dice = lettering.style.dice
    height = lettering.style.text_height * dice.uniform(0.6, 1.5)
    lines = [line.format(dice.randint(300, 2400)) for line in dice.sample(SMALL_PRINT, dice.randint(1, 3))]
    shrink = min(1, 2.6 * size / max(lettering.width(line, height) for line in lines), size / height / 3.6)
    return [
        lettering.write(line, 1.2j * height * shrink * (row - 1), height * shrink) for row, line in enumerate(lines)
    ]


def _logo(lettering: Lettering, size: float) -> list[Label]:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    colour = dice.choice((style.ink, tint(dice, (0.4, 1), (0.3, 0.9))))
    house = [size * z / 2 for z in (-1j, 1 - 0.2j, 0.7 - 0.2j, 0.7 + 0.8j, -0.7 + 0.8j, -0.7 - 0.2j, -1 - 0.2j, -1j)]
    badge = dice.choice((rectangle(-size, -size / 3, size, size / 3), circle(0, size / 2), house))
    if dice.chance(0.3):
        return [lettering.write(drafting_code(dice)[:5], 0, size * 0.8, colour=colour)]
    canvas.fill([badge], colour)
    return [lettering.write(drafting_code(dice)[:6], 0, size * 0.35, colour=style.paper)]


def _key_plan(lettering: Lettering, size: float) -> list[Label]:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    for column in range(-3, 3):
        for row in (-1, 1):
            flat = rectangle(
                column * size / 4, row * 0.04, (column + 1) * size / 4, row * size * dice.uniform(0.25, 0.4)
            )
            canvas.fill([flat], style.wall_grey if dice.chance(0.15) else style.paper)
            canvas.line(flat, style.ink, style.weight * 1.5)
    return []


def _table(lettering: Lettering, size: float) -> list[Label]:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    rows, labels = dice.randint(2, 5), []
    for row in range(rows):
        top, bottom = size * (row / rows - 0.5), size * ((row + 1) / rows - 0.5)
        for left, right in ((-size, -size / 4), (-size / 4, size)):
            canvas.line(rectangle(left, top, right, bottom), style.ink, style.weight * 1.5)
            place = complex(left + right, top + bottom) / 2
            labels.append(lettering.write(drafting_code(dice)[:6], place, min(0.25, size / rows * 0.7)))
    return labels


def _legend(lettering: Lettering, size: float) -> list[Label]:
    """A framed block of small text, as in a title block or a key."""
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    canvas.line(rectangle(-1.3 * size, -size / 2, 1.3 * size, size / 2), style.ink, style.weight * dice.uniform(0.6, 2))
    height, labels = dice.uniform(0.13, 0.3), []
    for row in range(1, int(size / height / 1.4)):
        y = row * height * 1.4 - size / 2
        for x in (-0.65 * size, 0.65 * size):
            labels.append(lettering.write(drafting_code(dice)[: int(2 * size / height)], complex(x, y), height))
        if dice.chance(0.2):
            canvas.line(
                (complex(-1.3 * size, y + height * 0.7), complex(1.3 * size, y + height * 0.7)), style.ink, style.weight
            )
    return labels


def _scale_bar(lettering: Lettering, size: float) -> list[Label]:
    canvas, style = lettering.canvas, lettering.style
    metres, labels = max(1, int(2 * size)), []
    for mark in range(metres):
        block = rectangle(mark - metres / 2, 0, mark + 1 - metres / 2, 0.12)
        canvas.fill([block], style.paper if mark % 2 else style.ink)
        canvas.line(block, style.ink, style.weight)
        labels.append(lettering.write(f"{mark + 1}m", mark + 1 - metres / 2 - 0.2j, 0.22, kind="size"))
    return labels


ORNAMENTS: dict[Ornament, float] = {
    _north_arrow: 3,
    _small_print: 4,
    _logo: 1.5,
    _key_plan: 0.7,
    _table: 1,
    _legend: 2,
    _scale_bar: 0.7,
}


def fill_margins(lettering: Lettering, sheet: complex, taken: list[shapely.Geometry]) -> list[Label]:
    """`sheet` is the far corner in metres; ornaments keep clear of `taken`."""
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    labels = []
    for _ in range(dice.choice((0, 12, 30))):
        ornament, size = dice.pick(ORNAMENTS), dice.uniform(0.9, 3)
        x, y = dice.uniform(0, sheet.real), dice.uniform(0, sheet.imag)
        half = size * (0.6 if ornament is _north_arrow else 1.3)
        box = shapely.box(x - half, y - size * 0.55, x + half, y + size * 0.55)
        if not shapely.intersects(box, taken).any():
            taken.append(box)
            with canvas.frame(complex(x, y)):
                labels += [moved_label(label, complex(x, y)) for label in ornament(lettering, size)]
    if dice.chance(0.15):
        inset = dice.uniform(0, 0.25)
        canvas.line(
            rectangle(inset, inset, sheet.real - inset, sheet.imag - inset), style.ink, dice.uniform(0.01, 0.07)
        )
    if dice.chance(0.12):
        colour, text = blend(tint(dice, (0, 0.8), (0.3, 1)), style.ink, 0.2), drafting_code(dice) + " homes"
        place, degrees = sheet * dice.uniform(0.35, 0.65), dice.choice((0, -30))
        lettering.write(text, place, dice.uniform(0.6, 1.5), degrees, colour=colour, opacity=dice.uniform(0.1, 0.4))
    return labels


def moved_label(label: Label, shift: complex) -> Label:
    return label.model_copy(update={"centre": (label.centre[0] + shift.real, label.centre[1] + shift.imag)})
