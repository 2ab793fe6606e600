"""Recognises labelled pictures with one set of weights, and keeps each result with an overlay of it."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PIL import Image
from shapely.errors import ShapelyError

from ml.evaluation.drawings import Drawing
from ml.evaluation.report import overlay
from ml.evaluation.scoring import Scores
from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError, to_geojson
from ml.recognition.pages import InputError, read_pages
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.pipeline import Recogniser

NOTHING: dict[str, Any] = {"type": "FeatureCollection", "features": []}


def score_recogniser(
    recogniser: Recogniser, pairs: Iterable[tuple[Path, Path]], out: Path, warn: Callable[[str], None]
) -> Scores:
    """Takes each picture with the path of its truth."""
    scores = Scores()
    for folder in ("results", "overlays"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    for path, labels in pairs:
        wanted, (page, data) = read_truth(labels), _recognise(recogniser, path, warn)
        (out / "results" / labels.name).write_text(json.dumps(data))
        found = Drawing(data)
        scores.add(path.stem, found, wanted)
        overlay(page, found, wanted).save(out / "overlays" / f"{path.stem}.jpg", quality=85)
    return scores


def read_truth(path: Path) -> Drawing:
    try:
        return Drawing.read(path)
    except (ValueError, LookupError, TypeError, ShapelyError) as error:
        raise GeoJSONError(f"{path} is not plan GeoJSON: {error!r}") from error


def _recognise(recogniser: Recogniser, path: Path, warn: Callable[[str], None]) -> tuple[Image.Image, dict[str, Any]]:
    """The first page, and its result. A refusal scores as an empty plan."""
    page = Image.new("RGB", (1, 1), "white")
    try:
        data = path.read_bytes()
        page = next(read_pages(data))
        image, stated, photo = next(plan_pages(data))
        floors = recogniser.recognise_page(image, 0, None, stated, photo)
        return page, to_geojson(Plan(floors=floors))
    except InputError as error:
        warn(f"{path}: {error}")
        return page, NOTHING
