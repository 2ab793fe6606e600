"""One module for each export format: a Plan in, bytes out. Nothing here needs Django."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

from ml.plan.document import Plan
from webapp.exports import geojson, obj, svg
from webapp.exports.names import file_stem


@dataclass(frozen=True)
class ExportFormat:
    media_type: str
    files: Callable[[Plan, str], dict[str, bytes]]  # given a stem that is safe in a path; by file name


@dataclass(frozen=True)
class Download:
    filename: str
    media_type: str
    content: bytes


FORMATS: dict[str, ExportFormat] = {
    "svg": ExportFormat("image/svg+xml", svg.files),
    "obj": ExportFormat("model/obj", obj.files),
    "geojson": ExportFormat("application/geo+json", geojson.files),
}


def download(plan: Plan, format: str, stem: str) -> Download:
    """One file for a browser: a format of several files comes as a zip. The stem may be any text."""
    stem = file_stem(stem)
    files = FORMATS[format].files(plan, stem)
    if len(files) == 1:
        ((name, content),) = files.items()
        return Download(name, FORMATS[format].media_type, content)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Download(f"{stem}-{format}.zip", "application/zip", buffer.getvalue())
