"""One module for each export format: a Plan in, bytes out. Nothing here needs Django."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

from ml.plan.document import Plan
from webapp.exports import dxf, geojson, glb, obj, pdf, pictures, schedule, svg
from webapp.exports.names import file_stem, floor_name
from webapp.exports.options import DEFAULTS, ExportError, Options


@dataclass(frozen=True)
class ExportFormat:
    media_type: str
    write: Callable[[Plan, str, Options], dict[str, bytes]]

    def files(self, plan: Plan, stem: str, options: Options = DEFAULTS) -> dict[str, bytes]:
        """By file name. The stem must be safe in a path."""
        return self.write(chosen_floors(plan, options), stem, options)


@dataclass(frozen=True)
class Download:
    filename: str
    media_type: str
    content: bytes


FORMATS: dict[str, ExportFormat] = {
    "png": ExportFormat("image/png", pictures.png_files),
    "jpg": ExportFormat("image/jpeg", pictures.jpeg_files),
    "pdf": ExportFormat("application/pdf", pdf.files),
    "svg": ExportFormat("image/svg+xml", svg.files),
    "dxf": ExportFormat("image/vnd.dxf", dxf.files),
    "csv": ExportFormat("text/csv; charset=utf-8", schedule.files),
    "glb": ExportFormat("model/gltf-binary", lambda plan, stem, _: glb.files(plan, stem)),
    "obj": ExportFormat("model/obj", lambda plan, stem, _: obj.files(plan, stem)),
    "geojson": ExportFormat("application/geo+json", lambda plan, stem, _: geojson.files(plan, stem)),
}


def download(plan: Plan, format: str, name: str, options: Options = DEFAULTS) -> Download:
    """One file for a browser: a format of several files comes as a zip. The name may be any text."""
    stem = stem_for(plan, file_stem(name), options)
    files = FORMATS[format].files(plan, stem, options)
    if len(files) == 1:
        ((filename, content),) = files.items()
        return Download(filename, FORMATS[format].media_type, content)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for filename, content in files.items():
            archive.writestr(filename, content)
    return Download(f"{stem}-{format}.zip", "application/zip", buffer.getvalue())


def stem_for(plan: Plan, fallback: str, options: Options) -> str:
    """The address, then the floor if it is one of several."""
    stem = file_stem(options.address) if options.address else fallback
    floors = chosen_floors(plan, options).floors
    return f"{stem} - {file_stem(floors[0].name, 60)}" if len(floors) < len(plan.floors) else stem


def chosen_floors(plan: Plan, options: Options) -> Plan:
    count = len(plan.floors)
    if options.floor is not None and not 1 <= options.floor <= count:
        raise ExportError(f"There is no floor {options.floor}: this plan has {count}.")
    if options.floor is None or count == 1:
        return plan
    floor = plan.floors[options.floor - 1]
    return Plan(floors=[floor.model_copy(update={"name": floor_name(floor, options.floor - 1)})])
