"""Text that flows down a column, measured in ems of the sheet's ordinary text."""

from collections.abc import Iterable
from typing import Literal
from xml.etree.ElementTree import Element

from webapp.exports.fonts import text_width, wrap
from webapp.exports.svg.markup import add, add_text, placed

LINE_HEIGHT = 1.35
SEPARATOR = " · "
# Browsers round very small font sizes before scaling them, so a column is drawn with this many units to the em.
EM = 20


class Column:
    def __init__(self, width: float, align: Literal["start", "middle", "end"] = "start") -> None:
        self.width, self.height = width, 0.0
        self.group = Element("g", {"text-anchor": align})
        self._x = {"start": 0, "middle": width / 2, "end": width}[align]

    def write(self, text: str, size: float, colour: str, is_bold: bool = False) -> None:
        for line in wrap(text, self.width / size, is_bold):
            self.height += size * LINE_HEIGHT
            baseline = self.height - 0.34 * size
            add_text(self.group, line, size * EM, is_bold, x=self._x * EM, y=baseline * EM, fill=colour)

    def write_items(self, items: Iterable[str], size: float, colour: str) -> None:
        """Several to a line, and never half of one where a whole one fits."""
        lines: list[str] = []
        for item in items:
            if lines and text_width(lines[-1] + SEPARATOR + item) * size <= self.width:
                lines[-1] += SEPARATOR + item
            else:
                lines.append(item)
        for line in lines:
            self.write(line, size, colour)

    def put(self, content: Column, x: float, y: float) -> None:
        """Sets another column into this one, which grows to hold it."""
        add(self.group, "g", transform=placed(x * EM, y * EM)).append(content.group)
        self.height = max(self.height, y + content.height)
