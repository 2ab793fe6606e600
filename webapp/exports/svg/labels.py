"""Room names and areas, as large as each room allows."""

import itertools
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import shapely
from shapely import Polygon

from ml.plan.document import Point
from ml.plan.rooms import label_point
from webapp.exports.svg.markup import INK, MUTED, add, number

AREA_SIZE = 0.85
LINE_HEIGHT = 1.3
PADDING = 0.25
SHRINK_STEPS = (1, 0.85, 0.72, 0.6, 0.5)


@dataclass(frozen=True)
class _Layout:
    names: list[str]
    area: str
    size: float
    is_turned: bool

    @property
    def height(self) -> float:
        return self.size * LINE_HEIGHT * (len(self.names) + (AREA_SIZE if self.area else 0))

    def box_at(self, centre: Point) -> Polygon:
        ems = max(*map(text_width, self.names), text_width(self.area) * AREA_SIZE) + 2 * PADDING
        dx, dy = (self.height / 2, ems * self.size / 2) if self.is_turned else (ems * self.size / 2, self.height / 2)
        return shapely.box(centre[0] - dx, centre[1] - dy, centre[0] + dx, centre[1] + dy)


def text_width(text: str) -> float:
    """In ems. The viewer picks the font, so this errs on the wide side of every common sans-serif."""
    return sum(map(_character_width, text))


def draw_label(parent: Element, outline: Polygon, anchor: Point, name: str, area: str, size: float) -> None:
    """Draws nothing in a room too small for even a shortened name."""
    places = [anchor, label_point(outline)]
    for layout, place in itertools.product(_layouts(name, area, size), places):
        if outline.contains(layout.box_at(place)):
            turn = " rotate(-90)" if layout.is_turned else ""
            group = add(parent, "g", transform=f"translate({number(place[0])} {number(place[1])}){turn}")
            baseline = -layout.height / 2 - 0.3 * layout.size
            for line in layout.names:
                baseline += layout.size * LINE_HEIGHT
                add(group, "text", line, y=baseline, font_size=layout.size, font_weight="600", fill=INK)
            if layout.area:
                small = layout.size * AREA_SIZE
                add(group, "text", layout.area, y=baseline + small * LINE_HEIGHT, font_size=small, fill=MUTED)
            return


def _layouts(name: str, area: str, size: float) -> Iterator[_Layout]:
    """Best first: shrink, wrap and turn the label before dropping the area, and do that before cutting the name."""
    longest_word = max(map(len, name.split()))
    wraps = [[name], *(textwrap.wrap(name, max(longest_word, len(name) // count + 2)) for count in (2, 3))]
    for shown_area, step in itertools.product((area, ""), SHRINK_STEPS):
        for names in wraps:
            yield _Layout(names, shown_area, size * step, is_turned=False)
        if step < 0.8:
            for names in wraps:
                yield _Layout(names, shown_area, size * step, is_turned=True)
    for kept, is_turned in itertools.product((40, 28, 20, 14, 10, 7, 4), (False, True)):
        if kept < len(name):
            yield _Layout([name[:kept].rstrip() + "…"], "", size * SHRINK_STEPS[-1], is_turned)


def _character_width(character: str) -> float:
    if character in " .,:;'|ijlI":
        return 0.37
    if character in "frt()-":
        return 0.5
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.1
    return 0.82 if character.isupper() or not character.isalnum() else 0.71
