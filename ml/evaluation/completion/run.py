"""Completes partial plans, and keeps each result with a picture of it over the truth."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from PIL import Image

from ml.completion.completer import Completer
from ml.evaluation.completion.figures import SIZES, count_completion, size_group
from ml.evaluation.completion.unrefined import unrefined
from ml.evaluation.counts import Count, pooled
from ml.evaluation.drawings import Drawing
from ml.evaluation.recognition import NOTHING, read_truth
from ml.evaluation.report import OVERLAY_SIDE, overlay
from ml.evaluation.scoring import Table
from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError, to_geojson
from ml.plan.importing import import_plan
from ml.recognition.pages import InputError

HEADLINES = ("rooms70", "rooms50", "doors", "footprint", "valid")


def score_completer(
    completer: Completer,
    pairs: Iterable[tuple[Path, Path]],
    out: Path,
    warn: Callable[[str], None],
    is_refined: bool,
    is_aligned: bool,
) -> tuple[Table, Table]:
    """Takes each partial plan with the path of its truth. Returns the figures by the home's size, and by plan."""
    groups: dict[str, list[Count]] = defaultdict(list)
    plans: Table = {}
    for folder in ("results", "overlays"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    for path, labels in pairs:
        truth = read_truth(labels)
        if not truth.data.get("metres_per_pixel") or not truth.select("room"):
            raise GeoJSONError(f"{labels} needs rooms and a metres_per_pixel.")
        try:
            data = _completed(completer, path, is_refined)
        except (InputError, GeoJSONError) as error:
            warn(f"{path}: {error}")
            data = NOTHING
        (out / "results" / labels.name).write_text(json.dumps(data))
        counts = list(count_completion(result := Drawing(data), truth, is_aligned))
        plans[path.stem] = pooled(count for count in counts if count.figure in HEADLINES)
        for group in ("all", size_group(truth)):
            groups[group] += counts
        _picture(result, truth).save(out / "overlays" / f"{path.stem}.jpg", quality=85)
    return {group: pooled(groups[group]) for group in ("all", *SIZES) if group in groups}, plans


def _completed(completer: Completer, path: Path, is_refined: bool) -> dict[str, Any]:
    given, tidied = import_plan(path.read_bytes())
    plan = tidied or given
    if not is_refined:
        return unrefined(completer.guesser, plan)
    answers = [(floor, completer.complete(floor).alternatives) for floor in plan.floors]
    return to_geojson(Plan(floors=[found[0].floor if found else floor for floor, found in answers]))


def _picture(result: Drawing, truth: Drawing) -> Image.Image:
    corners = shapely.get_coordinates([item.shape for item in result.items + truth.items])
    low, zoom = corners.min(axis=0), (OVERLAY_SIDE - 40) / np.ptp(corners, axis=0).max()
    for plan in (result, truth):
        plan.items = [
            item._replace(shape=shapely.transform(item.shape, lambda points: (points - low) * zoom + 20))
            for item in plan.items
        ]
    return overlay(Image.new("RGB", (OVERLAY_SIDE, OVERLAY_SIDE), "white"), result, truth)
