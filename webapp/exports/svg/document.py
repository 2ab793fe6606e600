"""Turns a sheet into an SVG file."""

import base64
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
    """Also moves East Asian characters into spans that name their font: not every renderer tries a list in order."""
    latin: dict[str, set[str]] = {"400": set(), BOLD: set()}
    spans = []
    for text in texts:
        runs = list(fonts.runs(text.text or ""))
        latin[text.get("font-weight", "400")].update(*(run for is_latin, run in runs if is_latin))
        if not all(is_latin for is_latin, _ in runs):
            text.text = None
            spans += [span for is_latin, run in runs if (span := add(text, "tspan", run)) is not None and not is_latin]
    faces = [(fonts.LATIN, weight, characters) for weight, characters in latin.items() if characters]
    if others := "".join(span.text or "" for span in spans):
        family = fonts.east_asian_family(others)
        for span in spans:
            span.set("font-family", f"'{family}', sans-serif")
        faces.append((family, "400 600", set(others)))
    return "".join(
        f"@font-face{{font-family:'{family}';font-weight:{weight};src:url(data:font/sfnt;base64,"
        f"{base64.b64encode(fonts.subset(family, weight == BOLD, characters)).decode()})}}"
        for family, weight, characters in faces
    )
