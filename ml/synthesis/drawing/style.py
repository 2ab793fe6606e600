"""One draughtsman's habits. Each family of real plans has its own odds, and any habit may cross families."""

import colorsys
from collections.abc import Mapping

from ml.synthesis.dice import Dice
from ml.synthesis.drawing.canvas import Colour
from ml.synthesis.layouts.walls import Construction

WHITE: Colour = (255, 255, 255)
# In the order of `Style.by_family`'s arguments.
FAMILIES = {"listing": 27, "architect": 17, "technical": 30, "brochure": 26}
CROSSOVER = 0.08


def grey(level: float) -> Colour:
    return (int(level),) * 3


def tint(dice: Dice, saturation: tuple[float, float], value: tuple[float, float], hue: float | None = None) -> Colour:
    rgb = colorsys.hsv_to_rgb(dice.random() if hue is None else hue, dice.uniform(*saturation), dice.uniform(*value))
    return int(255 * rgb[0]), int(255 * rgb[1]), int(255 * rgb[2])


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


class Style:
    """Sizes and line weights are in metres on the ground."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.family = dice.pick(FAMILIES)
        self.paper = WHITE if dice.chance(0.88) else tint(dice, (0, 0.14), (0.86, 1))
        self.ink = grey(dice.triangular(0, 90, 0)) if dice.chance(0.93) else tint(dice, (0.3, 0.9), (0.2, 0.55))
        self.weight = dice.log_uniform(*self.by_family((0.008, 0.036), (0.007, 0.024), (0.013, 0.062), (0.008, 0.03)))
        self.detail_ink = blend(self.ink, self.paper, dice.choice((0, 0, 0, dice.uniform(0, 0.55))))
        self._choose_walls()
        self._choose_openings()
        self._choose_contents()

    def by_family[T](self, listing: T, architect: T, technical: T, brochure: T) -> T:
        family = self.dice.pick(FAMILIES) if self.dice.chance(CROSSOVER) else self.family
        return (listing, architect, technical, brochure)[list(FAMILIES).index(family)]

    def pick_by_family(self, *odds: Mapping[str, float]) -> str:
        return self.dice.pick(self.by_family(*odds))

    def habit(self, listing: float, architect: float, technical: float, brochure: float) -> bool:
        return self.dice.chance(self.by_family(listing, architect, technical, brochure))

    def _choose_walls(self) -> None:
        dice = self.dice
        drafted = {"hollow": 4, "hatched": 2, "crossed": 1, "layered": 4, "stippled": 1.5, "dashed": 2.2,
                   "blocks": 1.2, "grey": 1.3, "solid": 1.6}  # fmt: skip
        self.outer_fill = self.pick_by_family(
            {"solid": 20, "grey": 2, "hollow": 0.5}, {"solid": 7, "hatched": 2, "grey": 1.5, "hollow": 1}, drafted,
            {"solid": 6, "grey": 3, "coloured": 2, "hollow": 0.7},
        )  # fmt: skip
        self.inner_fill = self.outer_fill
        if self.outer_fill == "layered" or self.habit(0.03, 0.15, 0.55, 0.15):
            self.inner_fill = dice.pick({"hollow": 6, "solid": 1.5, "grey": 1, "hatched": 1})
        self.party_fill = dice.pick(drafted) if self.outer_fill != "solid" and dice.chance(0.4) else None
        self.overshoot = dice.uniform(0.05, 0.2) if self.habit(0, 0.02, 0.15, 0) else 0
        self.wall_colour = tint(dice, (0.15, 0.85), (0.25, 0.8))
        self.wall_grey = grey(dice.uniform(70, 205))
        self.wall_weight = min(self.weight * dice.uniform(1, 2.0), max(self.weight, 0.05))
        self.hatch_spacing = dice.uniform(0.05, 0.15) + self.weight
        outer = dice.uniform(*self.by_family((0.12, 0.36), (0.2, 0.4), (0.2, 0.46), (0.07, 0.32)))
        inner = dice.uniform(*self.by_family((0.06, 0.16), (0.05, 0.11), (0.075, 0.15), (0.05, 0.17)))
        cupboard_walls = (inner, dice.uniform(0.03, 0.07), dice.uniform(0.008, 0.025))
        self.construction = Construction(
            outer_wall=max(outer, inner),
            inner_wall=inner if self.inner_fill == "solid" else max(inner, 0.075),
            cupboard_wall=dice.choice(cupboard_walls) if self.inner_fill == "solid" else 0.075,
            has_furniture=self.habit(0.3, 0.5, 0.3, 0.7),
            has_fixtures=dice.chance(0.93),
            has_fitted_units=self.habit(0.02, 0.1, 0.75, 0.1),
        )
        self.railing = dice.pick(
            {"line": 3, "double": 5, "posts": 1.5, "dashed": 0.7, "bold": 1, "faint": 2.5, "band": 1}
        )

    def _choose_openings(self) -> None:
        dice = self.dice
        self.door = self.pick_by_family(
            {"arc": 14, "leaf": 1.6, "triangle": 1, "gap": 0.3}, {"arc": 14, "triangle": 1, "dashed": 1},
            {"arc": 12, "leaf": 1.5, "triangle": 0.8, "dashed": 0.6}, {"arc": 9, "filled": 3, "gap": 1, "leaf": 1},
        )  # fmt: skip
        self.door_angle = 90 if dice.chance(0.68) else dice.uniform(28, 80)
        self.leaf_thickness = dice.choice((0, dice.uniform(0.015, 0.055)))
        self.is_leaf_solid = dice.chance(0.5)
        self.threshold = self.pick_by_family(
            {"none": 10, "one": 1, "both": 1}, {"none": 8, "one": 1, "both": 1},
            {"none": 3, "one": 2.5, "both": 4}, {"none": 3, "one": 1, "both": 2, "filled": 2},
        )  # fmt: skip
        self.has_frames = self.habit(0.1, 0.25, 0.4, 0.25)
        self.window = self.pick_by_family(
            {"lines": 10, "inset": 2, "bold": 1.5, "sash": 1}, {"lines": 4, "casement": 5, "inset": 2},
            {"lines": 6, "inset": 4, "bold": 1, "casement": 0.5}, {"lines": 5, "sash": 3, "inset": 2, "bold": 1},
        )  # fmt: skip
        self.panes = dice.choice(([], [0], [0], [-0.15, 0.15], [-0.2, 0.2], [0.25], [0.1, 0.3], [-0.25, 0, 0.25]))
        self.glass = dice.choice((tint(dice, (0.1, 0.5), (0.85, 1), 0.55), grey(dice.uniform(150, 225))))
        if not self.habit(0.12, 0.05, 0.05, 0.45):
            self.glass = self.paper
        self.has_sills = self.habit(0.15, 0.3, 0.3, 0.15)
        self.mullion_spacing = dice.choice((9, 9, dice.uniform(0.5, 1.1)))

    def _choose_contents(self) -> None:
        dice = self.dice
        self.floors = self.pick_by_family(
            {"plain": 12, "tinted": 2, "uniform": 1}, {"plain": 10, "wet": 1.5}, {"plain": 8, "wet": 2},
            {"tinted": 3, "vivid": 2.5, "textured": 6, "uniform": 1, "wet": 1, "plain": 3},
        )  # fmt: skip
        self.is_furniture_filled = self.floors == "textured" or self.habit(0.08, 0.05, 0.04, 0.4)
        self.is_rendered = self.floors == "textured" and dice.chance(0.55)
        self.ceramic = self.paper if dice.chance(0.85) else tint(dice, (0.05, 0.6), (0.85, 1), dice.uniform(0.4, 0.6))
        self.fixture_ink = self.detail_ink if dice.chance(0.9) else tint(dice, (0.4, 1), (0.4, 0.9))
        self.furniture_ink = blend(self.fixture_ink, self.paper, dice.choice((0, dice.uniform(0, 0.6))))
        self.symbol_weight = self.weight * dice.choice((1, dice.uniform(0.5, 1)))
        self.is_furniture_dashed = self.habit(0, 0.05, 0.15, 0.02)
        self.language = self.pick_by_family(
            {"en": 12, "nl": 1, "de": 1, "es": 1}, {"fr": 6, "es": 1, "de": 1, "en": 2},
            {"fi": 10, "en": 2, "de": 1, "ru": 0.5}, {"ko": 3, "ja": 4, "zh": 2, "nl": 1.5, "en": 4, "ru": 1.5},
        )  # fmt: skip
        self.text_height = dice.log_uniform(*self.by_family((0.2, 0.46), (0.18, 0.34), (0.15, 0.46), (0.18, 0.5)))
        self.is_upper_case = dice.chance(0.6)
        self.has_names = dice.chance(0.9)
        self.sizes = self.pick_by_family(
            {"both": 6, "feet": 2, "metres": 1, "none": 1}, {"area": 8, "none": 1},
            {"none": 6, "area": 3, "feet": 0.5}, {"none": 3, "area": 3, "metres": 1},
        )  # fmt: skip
        self.clutter = dice.uniform(0.1, 1) if self.habit(0.06, 0.35, 0.85, 0.08) else 0
