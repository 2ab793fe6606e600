"""The drawing as a PNG or a JPEG."""

import io

from PIL import Image, PngImagePlugin

from ml.plan.document import Plan
from webapp.exports.levels import levels_of
from webapp.exports.options import Options
from webapp.exports.rendering import MARK, render
from webapp.exports.svg.document import document
from webapp.exports.svg.sheet import fitted_sheet

PNG_HEADER_BYTES = 33


def png_files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    png, buffer = _png(plan, options), io.BytesIO()
    # Spliced in after the header, since encoding the picture again would take as long as drawing it.
    PngImagePlugin.putchunk(buffer, b"tEXt", b"Software\0" + MARK)
    return {f"{stem}.png": png[:PNG_HEADER_BYTES] + buffer.getvalue() + png[PNG_HEADER_BYTES:]}


def jpeg_files(plan: Plan, stem: str, options: Options) -> dict[str, bytes]:
    buffer = io.BytesIO()
    picture = Image.open(io.BytesIO(_png(plan, options)), formats=["PNG"]).convert("RGB")
    picture.save(buffer, "JPEG", quality=92, subsampling="4:4:4", comment=MARK)
    return {f"{stem}.jpg": buffer.getvalue()}


def _png(plan: Plan, options: Options) -> bytes:
    sheet = fitted_sheet(levels_of(plan, options), options)
    zoom = options.pixels / max(sheet.width, sheet.height)
    width, height = (max(1, round(side * zoom)) for side in (sheet.width, sheet.height))
    return render([(document(sheet, "Plan"), width, height)], "png", "Plan")
