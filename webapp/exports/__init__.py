"""One module for each export format: a Plan in, bytes out. Nothing here needs Django."""

import io
import zipfile
from dataclasses import dataclass
from typing import Protocol

from ml.plan.document import Plan
from webapp.exports import geojson, glb, obj, svg
from webapp.exports.names import file_stem, floor_name
from webapp.exports.options import Options

DEFAULTS = Options()


class Writer(Protocol):
    def __call__(self, plan: Plan, stem: str, options: Options = DEFAULTS) -> dict[str, bytes]:
        """By file name. The stem is safe in a path."""


@dataclass(frozen=True)
class ExportFormat:
    media_type: str
    files: Writer


@dataclass(frozen=True)
class Download:
    filename: str
    media_type: str
    content: bytes


FORMATS: dict[str, ExportFormat] = {
    "svg": ExportFormat(
        "image/svg+xml",
        lambda plan, stem, options=DEFAULTS: svg.files(
            plan, stem, "imperial" if options.units == "imperial" else "metric"
        ),
    ),
    "glb": ExportFormat("model/gltf-binary", lambda plan, stem, options=DEFAULTS: glb.files(plan, stem)),
    "obj": ExportFormat("model/obj", lambda plan, stem, options=DEFAULTS: obj.files(plan, stem)),
    "geojson": ExportFormat("application/geo+json", lambda plan, stem, options=DEFAULTS: geojson.files(plan, stem)),
}


def download(plan: Plan, format: str, name: str, options: Options = DEFAULTS) -> Download:
    """One file for a browser: a format of several files comes as a zip. The name may be any text."""
    stem = file_stem(options.address or name)
    if options.floor:
        floor = plan.floors[options.floor - 1]
        plan, stem = Plan(floors=[floor]), file_stem(f"{stem} - {floor_name(floor, options.floor - 1)}")
    files = FORMATS[format].files(plan, stem, options)
    if len(files) == 1:
        ((name, content),) = files.items()
        return Download(name, FORMATS[format].media_type, content)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Download(f"{stem}-{format}.zip", "application/zip", buffer.getvalue())
