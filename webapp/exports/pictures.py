"""The drawing as a PNG or a JPEG."""

import io

from PIL import Image

from ml.plan.document import Plan
from webapp.exports.levels import levels_of
from webapp.exports.options import Options
from webapp.exports.rendering import render
from webapp.exports.svg.document import document
from webapp.exports.svg.sheet import fitted_sheet


def png_files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    return {f"{stem}.png": _png(plan, options)}


def jpeg_files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    buffer = io.BytesIO()
    picture = Image.open(io.BytesIO(_png(plan, options)), formats=["PNG"]).convert("RGB")
    picture.save(buffer, "JPEG", quality=92, subsampling="4:4:4")
    return {f"{stem}.jpg": buffer.getvalue()}


def _png(plan: Plan, options: Options) -> bytes:
    sheet = fitted_sheet(levels_of(plan, options), options)
    zoom = options.pixels / max(sheet.width, sheet.height)
    width, height = (max(1, round(side * zoom)) for side in (sheet.width, sheet.height))
    return render([(document(sheet, "Plan"), width, height)], "png", "Plan")
