"""Reads a scale bar from its row of numbers, which lie as far apart as they say."""

import re
from collections.abc import Iterator

from ml.plan.units import METRES_PER_FOOT
from ml.recognition.pages import TextLine
from ml.recognition.scale.candidates import Number, Option

_MARK = re.compile(r"(\d{1,2}(?:[.,]5)?) ?(m|ft|feet|'|’)?", re.IGNORECASE)
FEWEST_MARKS = 3
MOST_MISFIT = 0.06


def bar_numbers(lines: list[TextLine]) -> Iterator[Number]:
    marks = [
        (line, float(match[1].replace(",", ".")), (match[2] or "").lower())
        for line in lines
        if (match := _MARK.fullmatch(line.text.replace("O", "0")))
    ]
    used: set[TextLine] = set()
    for first, lowest, _ in sorted(marks, key=lambda mark: mark[1]):
        heading = first.along / abs(first.along)
        row = [
            (line, value - lowest, unit, offset.real)
            for line, value, unit in marks
            if abs((offset := (line.centre - first.centre) / heading).imag) < first.height / 2
            and offset.real > 0
            and value > lowest
        ]
        if first in used or len(row) < FEWEST_MARKS - 1:
            continue
        _, longest, _, reach = max(row, key=lambda mark: mark[1])
        row = [mark for mark in row if abs(mark[3] / reach - mark[1] / longest) < MOST_MISFIT]
        units = {1 if unit == "m" else METRES_PER_FOOT for _, _, unit, _ in row if unit}
        # Without a unit or a nought, evenly spaced numbers are as likely to name grid lines or steps.
        if len(row) >= FEWEST_MARKS - 1 and (units or not lowest):
            for line, value, _, drawn in row:
                used.add(line)
                ends = first.centre, line.centre
                yield Number(
                    "scale_bar", line, [Option(value * u, drawn, ends=ends) for u in units or (1, METRES_PER_FOOT)]
                )
