"""Turns a sheet into an SVG file."""

import base64
from collections import defaultdict
from xml.etree.ElementTree import Element, tostring

from webapp.exports import fonts
from webapp.exports.svg.markup import BOLD, add, number
from webapp.exports.svg.sheet import Sheet
from webapp.exports.svg.themes import WHITE

NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
FALLBACKS = "'Source Sans 3', 'Segoe UI', Arial, sans-serif"
# What a content security policy must allow for the embedded fonts and logo.
SVG_SOURCES = "style-src 'unsafe-inline'; font-src data:; img-src data:"


def document(sheet: Sheet, title: str, long_side: float = 1400) -> str:
    """It carries the letters that it uses, so that it looks the same everywhere and its labels still fit."""
    zoom = long_side / max(sheet.width, sheet.height)
    root = Element("svg", NAMESPACES)
    root.attrib |= {
        "width": number(sheet.width * zoom),
        "height": number(sheet.height * zoom),
        "viewBox": f"0 0 {number(sheet.width)} {number(sheet.height)}",
        "font-family": f"'{fonts.LATIN}', {FALLBACKS}",
        "text-rendering": "geometricPrecision",
    }
    add(root, "title", title)
    add(root, "style", _font_faces(list(sheet.root.iter("text"))))
    add(root, "rect", width="100%", height="100%", fill=WHITE)
    root.extend(sheet.root)
    return tostring(root, encoding="unicode")


def _font_faces(texts: list[Element]) -> str:
    """Also names the font on each East Asian line: not every renderer tries a list of fonts in order."""
    characters: dict[tuple[str, str], set[str]] = defaultdict(set)
    lines = {text: text.text or "" for text in texts}
    family = fonts.east_asian_family("".join(line for line in lines.values() if not fonts.is_latin(line)))
    for text, line in lines.items():
        if fonts.is_latin(line):
            characters[fonts.LATIN, text.get("font-weight", "400")].update(line)
        else:
            text.set("font-family", f"'{family}', sans-serif")
            characters[family, f"400 {BOLD}"].update(line)
    return "".join(
        f"@font-face{{font-family:'{name}';font-weight:{weight};src:url(data:font/sfnt;base64,"
        f"{base64.b64encode(fonts.subset(name, weight == BOLD, used)).decode()})}}"
        for (name, weight), used in characters.items()
    )
