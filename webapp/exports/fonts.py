"""The drawings' fonts. They come from pinned packages, so that a name looks the same on every machine."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz as harfbuzz

LATIN = "Source Sans Pro"
LATIN_FOLDER = Path(str(files("font_source_sans_pro"))) / "files"
EAST_ASIAN_FOLDER = Path(str(files("noto_cjk_sans_otc")))
# Japan, China and Korea shape many of the same characters differently. By family: its place in the font collection,
# and an encoding that holds the characters of its language.
EAST_ASIAN = {
    "Noto Sans CJK JP": (0, "cp932"),
    "Noto Sans CJK SC": (2, "gb2312"),
    "Noto Sans CJK TC": (3, "big5"),
    "Noto Sans CJK KR": (1, "cp949"),
}
ANY_EAST_ASIAN = "Noto Sans CJK SC"


@lru_cache(maxsize=8192)
def text_width(text: str, is_bold: bool = False) -> float:
    """In ems, without kerning. A character that its font lacks counts as one em."""
    font = _font(LATIN, is_bold) if is_latin(text) else _font(ANY_EAST_ASIAN, False)
    glyphs = (font.get_nominal_glyph(ord(character)) for character in text)
    return float(sum(font.get_glyph_h_advance(glyph) / font.face.upem if glyph else 1 for glyph in glyphs))


def is_latin(text: str) -> bool:
    """A line that needs the East Asian font for one character is set in it throughout, as the renderer would do."""
    return text.isascii() or all(_has(LATIN, c) or not _has(ANY_EAST_ASIAN, c) for c in text)


def east_asian_family(text: str) -> str:
    """The family of the language that can spell the most of these characters."""
    return min(EAST_ASIAN, key=lambda family: text.encode(EAST_ASIAN[family][1], "replace").count(b"?"))


def covers(text: str) -> bool:
    return all(c.isascii() or _has(LATIN, c) or _has(ANY_EAST_ASIAN, c) for c in set(text))


def subset(family: str, is_bold: bool, characters: Iterable[str]) -> bytes:
    """A font file of only these characters."""
    wanted = harfbuzz.SubsetInput()
    wanted.flags = harfbuzz.SubsetFlags.NO_HINTING
    wanted.unicode_set.update(harfbuzz.Set(map(ord, characters)))
    return bytes(harfbuzz.subset(_font(family, is_bold).face, wanted).blob.data)


def wrap(text: str, ems: float, is_bold: bool = False) -> list[str]:
    """Lines no wider than `ems`, broken at spaces where there are any."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", is_bold) <= ems:
            lines[-1] += f" {word}"
        elif word:
            lines.append("")
            for character in word:
                if lines[-1] and text_width(lines[-1] + character, is_bold) > ems + 1e-6:
                    lines.append("")
                lines[-1] += character
    return lines


def _has(family: str, character: str) -> bool:
    return bool(_font(family, False).get_nominal_glyph(ord(character)))


@cache
def _font(family: str, is_bold: bool) -> harfbuzz.Font:
    if family == LATIN:
        path, index = LATIN_FOLDER / f"SourceSansPro-{'Semibold' if is_bold else 'Regular'}.ttf", 0
    else:
        path, index = EAST_ASIAN_FOLDER / "NotoSansCJK-Regular.ttc", EAST_ASIAN[family][0]
    return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(path), index))
