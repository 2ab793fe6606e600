"""What each printed number might say about the scale."""

from dataclasses import dataclass
from typing import NamedTuple

from ml.plan.document import PrintedSource
from ml.recognition.pages import TextLine


class Option(NamedTuple):
    printed: float  # metres, or square metres
    drawn: float  # floor units, or square units
    weight: float = 1.0
    ends: tuple[complex, complex] | None = None  # of a dimension line


@dataclass(frozen=True)
class Number:
    """One printed number, with each way of reading it and of measuring what it describes. At most one is right."""

    source: PrintedSource
    line: TextLine
    options: list[Option]
    room: str | None = None

    def scale_of(self, option: Option) -> float:
        return float((option.printed / option.drawn) ** (0.5 if self.source == "areas" else 1))
