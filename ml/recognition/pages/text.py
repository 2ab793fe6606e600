"""A line of text on a page, whether a PDF states it or the reader read it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TextLine:
    text: str
    centre: complex
    along: complex  # from the line's beginning to its end
    height: float
    confidence: float = 1.0
