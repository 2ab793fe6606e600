"""Finds the line that a printed length measures, and that line's end points."""

import math
from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ml.recognition.framing import Frame
from ml.recognition.maps import Floats
from ml.recognition.pages import TextLine
from ml.recognition.scale.candidates import Number, Option
from ml.recognition.scale.consensus import WIDEST_ERROR
from ml.recognition.text.numbers import has_foot_marks, lengths

# Strips are cut along the text, at a size where its box is this many pixels high.
HEIGHT = 20
ROWS, FARTHEST_LINE = 2 * HEIGHT, round(1.15 * HEIGHT)  # on each side of the text's middle
BESIDE, FAR_BESIDE = (2, 4), (6, 10)  # rows from the line: where ticks and arrows are, and where only leaders are
SHORTEST_METRES, TELLING_METRES, LONGEST_METRES = 0.7, 2.5, 60
LEAST_COVER, FAINTEST_LINE = 0.7, 9
MOST_MARKS = 12
OFF_CENTRE = 0.07
FEWEST_FOOT_MARKS = 2  # with fewer on a sheet, its bare numbers are metric


def dimension_numbers(page: NDArray[np.uint8], lines: list[TextLine], guess: float) -> Iterator[Number]:
    """`lines` are in the pixels of the page, and `guess` is its rough scale."""
    may_be_feet = sum(has_foot_marks(line.text) for line in lines) >= FEWEST_FOOT_MARKS
    for line in lines:
        values = [metres for metres in lengths(line.text, may_be_feet) if SHORTEST_METRES < metres < LONGEST_METRES]
        values = [metres for metres in values if abs(line.along) < metres / guess < 1.2 * max(page.shape)]
        step = line.along / abs(line.along) * line.height / HEIGHT
        options = []
        for metres in values:
            expected = metres / guess / abs(step)
            for start, end in _spans(page, line, step, expected):
                ends = line.centre + start * step, line.centre + end * step
                options.append(Option(metres, abs(ends[1] - ends[0]), ends=ends))
        if options:
            # A short length, or one of many possible pairs of marks, fits any scale by chance.
            weight = 1.3 / len(options) ** 0.35
            weighed = [option._replace(weight=weight * min(1, option.printed / TELLING_METRES)) for option in options]
            yield Number("dimension_lines", line, weighed)


def _spans(page: NDArray[np.uint8], line: TextLine, step: complex, expected: float) -> list[tuple[complex, complex]]:
    """Pairs of marks on a line beside or through the text, about equally far from it. In the strip, from its middle."""
    reach = math.ceil(expected * WIDEST_ERROR / 2) + HEIGHT
    frame = Frame(line.centre - complex(reach, ROWS + 0.5) * step, step, 2 * reach, 2 * ROWS + 1)
    strip = cv2.cvtColor(frame.cut(page), cv2.COLOR_RGB2GRAY)
    strokes = cv2.morphologyEx(strip, cv2.MORPH_BLACKHAT, np.ones((9, 1), np.uint8)).astype(np.float32)
    text_end = round(abs(line.along / step) / 2)
    distance = np.abs(np.arange(2 * reach) + 0.5 - reach)
    is_tested = (distance < max(expected / WIDEST_ERROR / 2, text_end + 4)) & (distance > text_end - 2)
    near = cv2.dilate(strokes, np.ones((3, 1), np.uint8))
    rows = np.arange(ROWS - FARTHEST_LINE, ROWS + FARTHEST_LINE + 1)
    strength = np.quantile(near[rows][:, is_tested], 1 - LEAST_COVER, axis=1)
    if strength.max() < FAINTEST_LINE:
        return []
    # Of several lines, the nearest is the text's own.
    is_clear = strength >= max(FAINTEST_LINE, 0.35 * strength.max())
    nearest = rows[is_clear][np.abs(rows[is_clear] - ROWS - 2).argmin()]
    row = int(nearest - 3 + strokes[nearest - 3 : nearest + 4, is_tested].mean(axis=1).argmax())
    ink = float(np.median(near[row, is_tested]))
    darkness = np.median(strip[row - 8 : row + 9, is_tested]) - strip.astype(np.float32)
    left, right = (
        _marks(darkness[:, reach:][:, text_end:] if way > 0 else darkness[:, reach - 1 :: -1][:, text_end:], row, ink)
        for way in (-1, 1)
    )
    pairs = [(a + text_end, b + text_end) for a, b in product(left, right)]
    return [
        (complex(-a, row - ROWS), complex(b, row - ROWS))
        for a, b in pairs
        if 1 / WIDEST_ERROR < (a + b) / expected < WIDEST_ERROR and abs(a - b) < max(OFF_CENTRE * (a + b), 0.7 * HEIGHT)
    ]


def _marks(darkness: Floats, row: int, ink: float) -> list[float]:
    """Walking outwards along the line: where ticks, leaders, arrow tips and walls stop it, and where it ends."""

    def band(rows: tuple[int, int], way: int) -> Floats:
        return np.asarray(darkness[row + way * np.arange(rows[0], rows[1] + 1)])

    is_inked = darkness > 0.45 * ink
    is_drawn = ndimage.binary_closing(is_inked[row - 2 : row + 3].max(axis=0), np.ones(4, bool), border_value=1)
    first = int(is_drawn.argmax())
    end = first + int(np.append(is_drawn[first:], False).argmin())
    swelling = band(BESIDE, -1).mean(axis=0) + band(BESIDE, 1).mean(axis=0)
    swelling = swelling - np.quantile(swelling[: max(end, 1)], 0.3)
    is_leader = np.maximum(*(band(FAR_BESIDE, way).min(axis=0) for way in (-1, 1))) > 0.4 * ink
    is_marked = ndimage.binary_closing((swelling > 0.5 * ink) | is_leader, np.ones(HEIGHT // 3, bool))
    marks: list[float] = []
    for (run,) in filter(None, ndimage.find_objects(ndimage.label(is_marked)[0])[:MOST_MARKS]):
        if run.start > end + 2:
            break
        leaders = run.start + np.flatnonzero(is_leader[run])
        if len(leaders):
            marks += [float(leaders.mean() + 0.5)] if np.ptp(leaders) < 6 else [float(leaders[0]), leaders[-1] + 1.0]
        elif not (run.stop - HEIGHT / 4 < end < run.stop + HEIGHT / 2):
            marks.append((run.start + run.stop) / 2)
    if end < len(is_drawn) and not (marks and end - marks[-1] < HEIGHT):
        marks.append(float(end))
    return marks
