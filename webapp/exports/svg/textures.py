"""Floor patterns at their real size, in centimetres. Each is see-through, and lies over a room's colour."""

import random
from collections.abc import Callable
from xml.etree.ElementTree import Element

from webapp.exports.svg.markup import add

Tile = tuple[float, float]


def add_texture(parent: Element, name: str, identifier: str, degrees: float) -> None:
    pattern = add(
        parent, "pattern", id=identifier, patternUnits="userSpaceOnUse", patternTransform=f"rotate({degrees})"
    )
    width, height = TEXTURES[name](pattern)
    pattern.attrib |= {"width": str(width), "height": str(height)}


def _boards(pattern: Element, length: int, width: int, joint: float) -> Tile:
    shifts, shades = (0.1, 0.6, 0.35, 0.85, 0.2, 0.7), random.Random(4)
    for row, shift in enumerate(shifts):
        first, second = shades.uniform(0, 0.13), shades.uniform(0, 0.13)
        cuts = (0, shift * length, (shift + 1) * length, 2 * length)
        for left, right, shade in zip(cuts, cuts[1:], (first, second, first), strict=False):
            add(pattern, "rect", x=left, y=row * width, width=right - left, height=width, fill="#8a5a22", opacity=shade)
        ends = "".join(f"M{cut:g} {row * width}v{width}" for cut in cuts[1:3])
        _joints(pattern, f"M0 {row * width + joint / 2}H{2 * length}{ends}", "#6b4a22", joint, 0.24)
    return 2 * length, len(shifts) * width


def _squares(pattern: Element, side: int, colour: str, opacity: float) -> Tile:
    _joints(pattern, f"M0 1H{side}M1 0V{side}", colour, 0.9, opacity)
    return side, side


def _flecks(pattern: Element, count: int, length: float) -> Tile:
    dice, side = random.Random(1), 48
    dots = (f"M{dice.uniform(1, side - 3):.1f} {dice.uniform(1, side - 1):.1f}h{length}" for _ in range(count))
    _joints(pattern, "".join(dots), "#5f574c", 0.8, 0.2)
    return side, side


def _tatami(pattern: Element) -> Tile:
    _joints(pattern, "".join(f"M{x} 0V180" for x in range(3, 180, 6)), "#7a7a3a", 0.6, 0.16)
    _joints(pattern, "M0 1H180M0 91H180M1 0V90M91 90V180", "#55612f", 1.8, 0.3)
    return 180, 180


def _joints(pattern: Element, path: str, colour: str, width: float, opacity: float) -> None:
    add(pattern, "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_opacity=opacity)


TEXTURES: dict[str, Callable[[Element], Tile]] = {
    "planks": lambda pattern: _boards(pattern, 130, 15, 0.6),
    "decking": lambda pattern: _boards(pattern, 260, 12, 1.3),
    "tiles": lambda pattern: _squares(pattern, 25, "#ffffff", 0.85),
    "slabs": lambda pattern: _squares(pattern, 50, "#857f74", 0.28),
    "carpet": lambda pattern: _flecks(pattern, 130, 1.1),
    "concrete": lambda pattern: _flecks(pattern, 30, 1),
    "tatami": _tatami,
}
