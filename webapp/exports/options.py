"""The choices that an export takes. Each format uses those that apply to it."""

from dataclasses import dataclass
from typing import Literal

from ml.plan.units import Units

ShownUnits = Literal[Units, "both"]
Theme = Literal["colour", "black_and_white", "textured"]
Paper = Literal["a4", "letter"]

DISCLAIMER = "Measurements are approximate and for illustration only."


class ExportError(ValueError):
    """The options do not suit the plan. The message is for the user."""


@dataclass(frozen=True)
class Brand:
    """What identifies an agency. An unbranded copy has none of it."""

    logo: bytes = b""  # a PNG
    colour: str = ""  # #rrggbb
    contact: str = ""


@dataclass(frozen=True)
class Options:
    floor: int | None = None  # from 1; none for every floor
    units: ShownUnits = "metric"
    theme: Theme = "colour"
    furniture: bool = True  # fixtures and stairs are always drawn
    labels: bool = True
    north: float | None = None  # degrees clockwise from the top, for floors that have no north arrow of their own
    bare: bool = False  # no heading, totals or small print, for a page that has its own
    emphasis: float = 1  # enlarges text, lines and hatching, for a sheet that will be seen small
    address: str = ""
    disclaimer: str = DISCLAIMER
    brand: Brand = Brand()
    pixels: int = 2048  # a picture's longer side
    paper: Paper = "a4"


DEFAULTS = Options()
