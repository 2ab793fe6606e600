"""SVG to PDF and to pixels, by Typst's renderers."""

import json
from functools import cache
from typing import Literal

import typst

from webapp.exports import fonts

# In every PNG, JPEG and PDF, so that a command can tell its own earlier result from someone's scan.
MARK = b"Drawn by Floorsmith"
# Everything that varies arrives as data, so no user's text is ever read as Typst.
TEMPLATE = b"""
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, keywords: job.mark)
#for sheet in job.sheets {
  let (width, height) = (sheet.width * 1pt, sheet.height * 1pt)
  page(width: width, height: height, margin: 0pt, fill: white,
    image(bytes(sheet.svg), format: "svg", width: width, height: height, fit: "contain", alt: job.title))
}
"""


def render(sheets: list[tuple[str, float, float]], format: Literal["pdf", "png"], title: str) -> bytes:
    """Each sheet is an SVG with a width and a height: in points for a PDF's page, and in pixels for a PNG."""
    job = {"title": title, "sheets": [{"svg": svg, "width": width, "height": height} for svg, width, height in sheets]}
    job["mark"] = MARK.decode()
    needs_more = not all(fonts.covers(svg) for svg, _, _ in sheets)
    return typst.compile(
        TEMPLATE,
        font_paths=_fonts(needs_more),
        sys_inputs={"job": json.dumps(job)},
        format=format,
        ppi=72,
        pdf_tags=False,
    )


@cache
def _fonts(with_system_fonts: bool) -> typst.Fonts:
    """The machine's own fonts are slow to list, and wanted only for a script that ours lack."""
    return typst.Fonts(with_system_fonts, False, [fonts.LATIN_FOLDER, fonts.EAST_ASIAN_FOLDER])
