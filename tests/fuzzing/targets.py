"""Each target makes one input from its dice and reads it. It raises one of REFUSALS, or checks what it got."""

import io
import json
import math
import zipfile

import numpy as np
from rest_framework.exceptions import ValidationError

from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError, to_geojson
from ml.plan.importing import import_plan
from ml.plan.limits import check_limits
from ml.recognition.pages import InputError
from ml.recognition.text.numbers import areas, lengths, room_sizes
from tests.client import packed
from tests.fuzzing.mutations import damaged_bytes, damaged_json
from tests.partials import partial_geojson
from tests.plans import house, two_storeys
from webapp import exports
from webapp.exports.options import ExportError
from webapp.projects.archives.manifest import MANIFEST
from webapp.projects.archives.reading import Archive
from webapp.projects.revisions import figures_of
from webapp.projects.serializers import PlanField

REFUSALS = (GeoJSONError, InputError, ExportError, ValidationError)
PLAN = two_storeys().model_dump(mode="json")
EXPORT = to_geojson(Plan(floors=[house()]))
PRINT = [*"0123456789" * 3, *" .,'\"-x×()/½²٣帖’″", " x ", "mm", "cm", "m", "ft", "in", " sq ft", "m2", "max", "1/2"]
CONTENTS = {
    "name": "Flat", "address": "", "page_count": 0, "sources": [], "pages": [], "revision": 1, "offer": None,
    "revisions": [{"file": "1", "number": 1, "kind": "edited", "model_version": "", "created_at": "2026-01-01T00:00Z"}],
}  # fmt: skip


def printed_lengths(dice):
    text = "".join(dice.choices(PRINT, k=dice.randint(1, 12))) * dice.choice([1, 1, 1, 20])
    numbers = [*lengths(text), *areas(text), *(n for size in room_sizes(text) for side in size for n in side)]
    assert all(0 < number < math.inf for number in numbers), text


def geojson(dice):
    if dice.random() < 0.3:
        good = EXPORT
    else:
        slips = [(dice.gauss(0, 8), dice.gauss(0, 8)) for _ in range(2)]
        good = partial_geojson(slips, dice.choice([0, 90, dice.uniform(0, 360)]))
    content = json.dumps(damaged_json(dice, good)).encode()
    _import(damaged_bytes(dice, content) if dice.random() < 0.1 else content)


def masks(dice):
    images = np.zeros((14, 48, 48), dice.choice(["?", "u1", "f2", ">f4"]))
    for _ in range(dice.randint(1, 4)):
        x, y, width, height = (dice.randint(*span) for span in ((0, 30), (0, 30), (1, 30), (1, 30)))
        images[dice.randrange(10), y : y + height, x : x + width] = 1
        images[dice.randrange(10, 14), y : y + dice.randint(0, 3), x : x + dice.randint(1, 9)] = 1
    arrays = {"masks": images} | dice.choice([{}, {"metres_per_pixel": dice.choice([0.001, 0.05, 0.1, 0.9])}])
    files, way = {f"{name}.npy": _saved(array) for name, array in arrays.items()}, dice.random()
    if way < 0.3:
        name = dice.choice(list(files))
        files[name] = damaged_bytes(dice, files[name])
    content = packed(files, dice.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))
    _import(damaged_bytes(dice, content) if way > 0.7 else content)


def archives(dice):
    way = dice.random()
    contents = damaged_json(dice, CONTENTS) if way < 0.3 else CONTENTS
    plan = damaged_json(dice, PLAN) if 0.3 <= way < 0.5 else PLAN
    content = packed({MANIFEST: json.dumps(contents), "1": json.dumps(plan)})
    archive = Archive(io.BytesIO(damaged_bytes(dice, content) if way >= 0.5 else content))
    for revision in archive.manifest.revisions:
        _check(archive.plan(revision.file))


def plan_documents(dice):
    """Whatever may be saved can be exported."""
    plan = PlanField().to_internal_value(damaged_json(dice, PLAN))
    _check(plan)
    assert exports.download(plan, dice.choice(["svg", "glb", "obj", "geojson", "csv", "dxf"]), "plan").content


def _saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def _import(content):
    for plan in filter(None, import_plan(content)):
        try:
            check_limits(plan)  # as the worker does
        except ValueError as error:
            raise InputError from error
        _check(plan)


def _check(plan):
    assert Plan.model_validate_json(stored := plan.model_dump_json()) == plan and "\\u0000" not in stored
    assert 0 <= figures_of(plan)["square_metres"] < math.inf


TARGETS = {target.__name__: target for target in (printed_lengths, geojson, masks, archives, plan_documents)}
