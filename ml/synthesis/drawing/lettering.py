"""Sets text in the fonts installed on this machine."""

import cmath
import math
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ml.plan.document import Label, LabelType
from ml.synthesis.drawing.canvas import Canvas, Colour
from ml.synthesis.drawing.style import Style

FONT_FOLDERS = ("/usr/share/fonts", "/Library/Fonts", "/System/Library/Fonts", "~/.local/share/fonts")
PICTURE_FONTS = ("D050000L", "Symbol", "Math", "Emoji", "Hairline", "dings")
SCRIPT_SAMPLES = {"ja": "浴", "zh": "卧", "ko": "실", "ru": "Ж"}
MASTER_SIZE = 40


@cache
def fonts_for(letter: str) -> list[ImageFont.FreeTypeFont]:
    """The fonts that have a glyph for `letter`."""
    files = sorted(path for folder in FONT_FOLDERS for path in Path(folder).expanduser().rglob("*.[ot]t[fc]"))
    fonts = [_open(path) for path in files if not any(word in path.name for word in PICTURE_FONTS)]
    return [font for font in fonts if bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))]


@cache
def _open(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, MASTER_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _typeset(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Image.Image:
    left, top, right, bottom = font.getbbox(text)
    picture = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(picture).text((1 - left, 1 - top), text, 255, font)
    return picture


class Lettering:
    """One typeface for a sheet. Everything written is returned as a label."""

    def __init__(self, canvas: Canvas, style: Style) -> None:
        self.canvas, self.style = canvas, style
        fonts = fonts_for(SCRIPT_SAMPLES.get(style.language, "ä"))
        self.language = style.language if fonts else "en"
        upright = [font for font in fonts if not any(word in str(font.getname()[1]) for word in ("Ital", "Obli"))]
        fonts = upright if upright and style.dice.chance(0.9) else fonts
        self.font = style.dice.choice(fonts) if fonts else ImageFont.load_default(MASTER_SIZE)
        self.stretch = style.dice.uniform(0.75, 1.05)
        self.count = 0

    def width(self, text: str, height: float) -> float:
        return _typeset(text, self.font).width * self.stretch * height / MASTER_SIZE

    def write(
        self,
        text: str,
        centre: complex,
        height: float,
        degrees: float = 0,
        kind: LabelType = "other",
        colour: Colour | None = None,
        opacity: float = 1,
    ) -> Label:
        master, zoom = _typeset(text, self.font), height * self.canvas.density / MASTER_SIZE
        size = (max(1, round(master.width * zoom * self.stretch)), max(1, round(master.height * zoom)))
        turn = round(degrees + math.degrees(cmath.phase(self.canvas.heading)))
        picture = master.resize(size, Image.Resampling.BILINEAR).rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        self.canvas.stamp(np.asarray(picture), centre, colour or self.style.ink, opacity)
        self.count += 1
        width, depth = (side / self.canvas.density for side in size)
        place = (centre.real, centre.imag)
        return Label(id=f"t{self.count}", text=text, type=kind, centre=place, width=width, depth=depth, angle=degrees)
