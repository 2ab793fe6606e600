"""Reads lines of text whichever way up they are."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.recognition.framing import Frame
from ml.recognition.pages import TextLine
from ml.recognition.text.models import LINE_HEIGHT, LineFinder, LineReader
from ml.recognition.text.vocabulary import is_name, may_be_misspelt, room_types

SURE, PASSABLE, LEGIBLE = 0.9, 0.7, 0.55
SQUARISH = 1.45
# The reader's time goes with a picture's width, and it reads narrowed letters nearly as well.
NARROWING = 0.7
NARROWEST = 32
TRIAL_LINES, AGREED = 3, 1.5


class TextReader:
    def __init__(self, threads: int) -> None:
        self.find = LineFinder(threads)
        self._read_picture = LineReader()
        self._threads = threads

    def read(self, page: NDArray[np.uint8], lines: list[TextLine]) -> list[TextLine]:
        """The legible lines, each running the way that it reads. Lines that lie alike are tried the same way first."""
        with ThreadPoolExecutor(self._threads) as pool:
            read = partial(self._read_any_way, page)
            done: list[TextLine] = []
            for is_level in (True, False):
                alike = [line for line in lines if _is_level(line) == is_level and not _is_squarish(line)]
                # Words of a few letters tell up from down cheaply.
                alike.sort(key=lambda line: abs(abs(line.along) / line.height - 4))
                trials = list(pool.map(read, alike[:TRIAL_LINES]))
                votes = sum(
                    (new.along / old.along).real * _worth(new) ** 4 for new, old in zip(trials, alike, strict=False)
                )
                rest = [_turned(line, -1 if votes < 0 else 1) for line in alike[TRIAL_LINES:]]
                done += [*trials, *pool.map(partial(read, enough=PASSABLE if abs(votes) > AGREED else SURE), rest)]
            upright = reading_direction(done)
            squarish = [line for line in lines if _is_squarish(line)]
            done += pool.map(partial(read, enough=PASSABLE), [_turned(line, upright / line.along) for line in squarish])
        return [line for line in done if line.confidence > LEGIBLE]

    def _read_any_way(self, page: NDArray[np.uint8], line: TextLine, enough: float = SURE) -> TextLine:
        best = line
        for turn in (1, -1j, -1) if _is_squarish(line) else (1, -1):
            turned = _turned(line, turn)
            text, confidence = self._read_picture(line_picture(page, turned))
            turned = replace(turned, text=text, confidence=confidence)
            if _worth(turned) > _worth(best) + 0.03:
                best = turned
            if _worth(best) > enough:
                break
        if may_be_misspelt(best.text):
            text, confidence = self._read_picture(line_picture(page, best, narrowing=1))
            best = replace(best, text=text, confidence=confidence) if is_name(text) else best
        return best


def line_picture(page: NDArray[np.uint8], line: TextLine, narrowing: float = NARROWING) -> NDArray[np.uint8]:
    step = line.along / abs(line.along) * line.height / LINE_HEIGHT
    width = math.ceil(abs(line.along) / abs(step))
    picture = Frame(line.centre - complex(width, LINE_HEIGHT) / 2 * step, step, width, LINE_HEIGHT).cut(
        page, is_evened=False
    )
    narrowed = cv2.resize(picture, (max(NARROWEST, 8 * round(width * narrowing / 8)), LINE_HEIGHT))
    return np.asarray(cv2.normalize(narrowed, narrowed, 0, 255, cv2.NORM_MINMAX), np.uint8)


def reading_direction(lines: list[TextLine], heading: complex = 1) -> complex:
    """The quarter turn from `heading` that words run along. Numbers follow their lines, so count for little."""
    votes = np.array([3.0, 0, 0, 0])
    for line in lines:
        letters = sum(letter.isalpha() for letter in line.text)
        weight = min(letters, 10) * (2 if room_types(line.text) else 1) + 0.2 * len(line.text)
        votes[round(np.angle(line.along / heading) / (np.pi / 2)) % 4] += weight * (line.confidence > SURE)
    return complex(1j ** int(votes.argmax()))


def _worth(line: TextLine) -> float:
    """A known name is believed sooner than a string of letters."""
    return line.confidence + 0.15 * (len(line.text) > 1 and bool(room_types(line.text)))


def _is_level(line: TextLine) -> bool:
    return abs(line.along.real) > abs(line.along.imag)


def _is_squarish(line: TextLine) -> bool:
    return 1 / SQUARISH < abs(line.along) / line.height < SQUARISH


def _turned(line: TextLine, turn: complex) -> TextLine:
    if abs(turn.real) > abs(turn.imag):
        return replace(line, along=line.along * math.copysign(1, turn.real))
    heading = line.along / abs(line.along) * math.copysign(1, turn.imag) * 1j
    return replace(line, along=heading * line.height, height=abs(line.along))
