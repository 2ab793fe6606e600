"""Gathers the characters that a PDF page states into lines."""

import cmath
from dataclasses import dataclass

import pypdfium2 as pdfium

from ml.recognition.pages.text import TextLine

MOST_CHARACTERS = 20_000  # a sheet of plans has a few thousand at most
# In heights of the text.
WIDEST_SPACE, NARROWEST_SPACE, MOST_DRIFT = 0.9, 0.18, 0.45
FINENESS = 16  # pdfium answers in whole pixels


@dataclass
class _Run:
    text: str
    start: complex
    end: complex
    heading: complex
    height: float

    def takes(self, other: "_Run") -> bool:
        gap = (other.start - self.end) / self.heading / self.height
        if abs(other.heading - self.heading) > 0.1 or abs(gap.imag) > MOST_DRIFT or abs(gap.real) > WIDEST_SPACE:
            return False
        self.text += " " * (gap.real > NARROWEST_SPACE) + other.text
        self.end += self.heading * ((other.end - self.end) / self.heading).real
        return True


def lines_of(page: pdfium.PdfPage, width: int, height: int) -> list[TextLine]:
    """In the pixels of the page rendered at this size."""
    converter = pdfium.PdfPosConv(page, (0, 0, width * FINENESS, height * FINENESS, 0))
    characters = page.get_textpage()
    runs: list[_Run] = []
    for index in range(min(characters.count_chars(), MOST_CHARACTERS)):
        code = pdfium.raw.FPDFText_GetUnicode(characters, index)
        if code > 0x10FFFF or not chr(code).isprintable() or chr(code).isspace():
            continue
        left, bottom, right, top = characters.get_charbox(index, loose=True)
        first, last = (complex(*converter.to_bitmap(*corner)) / FINENESS for corner in ((left, bottom), (right, top)))
        turn = pdfium.raw.FPDFText_GetCharAngle(characters, index) + page.get_rotation() * cmath.pi / 180
        heading, middle = cmath.rect(1, turn), (first + last) / 2
        size = (last - first) / heading
        reach = heading * abs(size.real) / 2
        run = _Run(chr(code), middle - reach, middle + reach, heading, abs(size.imag))
        is_on_page = 0 <= middle.real < width and 0 <= middle.imag < height
        if is_on_page and run.height and reach and not (runs and runs[-1].takes(run)):
            runs.append(run)
    return [TextLine(run.text, (run.start + run.end) / 2, run.end - run.start, run.height) for run in runs]
