"""An HTML page of figures and overlays, with the worst plans first."""

import statistics
from html import escape
from pathlib import Path
from urllib.parse import quote

import shapely
from PIL import Image, ImageColor, ImageDraw, ImageOps

from ml.evaluation.drawings import Drawing
from ml.evaluation.scoring import Table, figure_names

OVERLAY_SIDE = 900
COLOURS = {"room": "#2563eb", "wall": "#111827", "door": "#f97316", "window": "#06b6d4", "symbol": "#a21caf"}
TRUTH_COLOUR = "#dc2626"
STYLE = """
body { font: 15px system-ui, sans-serif; margin: 2rem; color: #111827 }
td, th { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #e5e7eb }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(440px, 1fr)); gap: 1.5rem; margin-top: 2rem }
figure { margin: 0 } img { width: 100%; height: 440px; object-fit: contain; background: #f3f4f6 }
"""


def overlay(image: Image.Image, result: Drawing, truth: Drawing) -> Image.Image:
    picture = ImageOps.contain(image, (OVERLAY_SIDE, OVERLAY_SIDE))
    zoom, pen = picture.width / image.width, ImageDraw.Draw(picture, "RGBA")
    for item in result.select(*COLOURS):
        colour = ImageColor.getrgb(COLOURS[item.kind])
        for part in shapely.get_parts(shapely.get_parts(item.shape)):  # a repaired shape may nest
            points = (shapely.get_coordinates(part.exterior if part.area else part) * zoom).ravel().tolist()
            if part.area:
                pen.polygon(points, (*colour, 45), colour)
            elif len(points) > 2:
                pen.line(points, colour, 4)
        if item.kind in ("room", "symbol") and item.shape.area:
            x, y = item.shape.representative_point().coords[0]
            pen.text((x * zoom, y * zoom), item.type, colour, anchor="mm", stroke_width=2, stroke_fill="white")
    for ring in shapely.get_rings(shapely.get_parts([room.shape for room in truth.select("room")] or None)):
        pen.line((shapely.get_coordinates(ring) * zoom).ravel().tolist(), TRUTH_COLOUR)
    for mark in truth.select("space", "symbol"):
        for x, y in shapely.get_coordinates(mark.shape.centroid if mark.shape.area else mark.shape) * zoom:
            pen.circle((x, y), 3, TRUTH_COLOUR)
    return picture


def write_report(path: Path, table: Table, plans: Table, earlier: Table | None = None) -> None:
    """Each plan's overlay is expected at overlays/NAME.jpg. `earlier` has the plans' figures with the old weights."""
    groups = "".join(f"<th>{escape(group)}</th>" for group in table)
    rows = "".join(
        f"<tr><th>{escape(name)}</th>" + "".join(f"<td>{row.get(name, '')}</td>" for row in table.values()) + "</tr>"
        for name in figure_names(table)
    )
    cards = "".join(
        f'<figure><a href="overlays/{quote(name)}.jpg"><img loading="lazy" alt="" src="overlays/{quote(name)}.jpg"></a>'
        f"<figcaption><b>{escape(name)}</b> {_caption(plans[name], (earlier or {}).get(name, {}))}"
        "</figcaption></figure>"
        for name in sorted(plans, key=lambda name: statistics.fmean(plans[name].values() or [100]))
    )
    path.write_text(
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title><style>{STYLE}</style>'
        f"<h1>Evaluation</h1><table><tr><th></th>{groups}</tr>{rows}</table>"
        f"<p>The worst plans come first. Results are filled, and the truth is red.</p><main>{cards}</main></html>",
        "utf-8",
    )


def _caption(figures: dict[str, float], earlier: dict[str, float]) -> str:
    return ", ".join(
        f"{name} {earlier[name]:.0f} → {value:.0f}" if name in earlier else f"{name} {value:.0f}"
        for name, value in figures.items()
    )
