"""One module for each export format: a Plan in, bytes out. Nothing here needs Django."""

import io
import zipfile
from dataclasses import dataclass
from typing import Protocol

from ml.plan.document import Plan
from ml.plan.units import Units
from webapp.exports import geojson, glb, obj, svg
from webapp.exports.names import file_stem


class Writer(Protocol):
    def __call__(self, plan: Plan, stem: str, units: Units = "metric") -> dict[str, bytes]:
        """By file name. The stem is safe in a path, and the units are those of any figures that people read."""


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
    "svg": ExportFormat("image/svg+xml", svg.files),
    "glb": ExportFormat("model/gltf-binary", glb.files),
    "obj": ExportFormat("model/obj", obj.files),
    "geojson": ExportFormat("application/geo+json", geojson.files),
}


def download(plan: Plan, format: str, stem: str, units: Units = "metric") -> Download:
    """One file for a browser: a format of several files comes as a zip. The stem may be any text."""
    stem = file_stem(stem)
    files = FORMATS[format].files(plan, stem, units)
    if len(files) == 1:
        ((name, content),) = files.items()
        return Download(name, FORMATS[format].media_type, content)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Download(f"{stem}-{format}.zip", "application/zip", buffer.getvalue())
