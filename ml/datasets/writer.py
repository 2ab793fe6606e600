"""Writes a data set one picture at a time."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import Any

from ml.datasets.classes import CLASSES
from ml.datasets.coco import COCO_LAYERS, Coco
from ml.datasets.exported import FORMAT, IMAGES, MANIFEST
from ml.datasets.fingerprints import SPLITS
from ml.datasets.layers import Labels, layers_of
from ml.datasets.masks import MASK_LAYERS, mask_png
from ml.datasets.pairs import completion_files
from ml.datasets.spool import SpooledList, compact, write_object
from ml.datasets.targets import Target
from ml.evaluation.drawings import Drawing


@dataclass(frozen=True)
class Sample:
    name: str
    split: str
    jpeg: bytes
    labels: Labels
    model_version: str
    is_checked: bool


def write_dataset(samples: Iterable[Sample], put: Target, about: dict[str, Any]) -> dict[str, int]:
    """`about` goes into the manifest, which is written last. Returns the number of images in each split."""
    counts: dict[str, int] = dict.fromkeys(SPLITS, 0)
    versions = Counter[str]()
    with ExitStack() as stack:
        entries = SpooledList(stack)
        cocos: dict[tuple[str, str], Coco] = {
            (split, layer): Coco(layer, stack) for split in SPLITS for layer in COCO_LAYERS
        }
        for sample in samples:
            drawing = Drawing(sample.labels)
            for layer in drawing.covers.intersection(COCO_LAYERS):
                cocos[sample.split, layer].add(f"{sample.name}.jpg", drawing)
            entries.append(_write_sample(sample, drawing, put))
            counts[sample.split] += 1
            versions[sample.model_version] += 1
        checksums = {}
        for (split, layer), coco in cocos.items():
            if coco.images.length:
                path = f"{split}/coco/{layer}.json"
                checksums[path] = _write_long(path, coco.members(), put)
        summary = {
            "splits": counts,
            "model_versions": {version: count for version, count in versions.items() if version},
            "classes": {layer: dict(enumerate(names, 1)) for layer, names in CLASSES.items()},
            "sha256": checksums,
        }
        _write_long(MANIFEST, {"format": FORMAT} | about | summary | {"images": entries}, put)
    return counts


def _write_sample(sample: Sample, drawing: Drawing, put: Target) -> dict[str, Any]:
    checksums = {}
    for name, content in _files(sample, drawing):
        path = f"{sample.split}/{name}"
        put(path, io.BytesIO(content), len(content))
        checksums[path] = hashlib.sha256(content).hexdigest()
    return {
        "name": sample.name,
        "split": sample.split,
        "layers": layers_of(sample.labels),
        "model_version": sample.model_version or None,
        "passed_check": sample.is_checked,
        "sha256": checksums,
    }


def _files(sample: Sample, drawing: Drawing) -> Iterator[tuple[str, bytes]]:
    yield f"{IMAGES}/{sample.name}.jpg", sample.jpeg
    yield f"{IMAGES}/{sample.name}.geojson", compact(sample.labels)
    for layer in MASK_LAYERS:
        if layer in drawing.covers:
            yield f"masks/{layer}/{sample.name}.png", mask_png(drawing, layer)
    for path, plan in completion_files(sample.name, sample.labels):
        yield f"completion/{path}", compact(plan)


def _write_long(path: str, members: dict[str, Any], put: Target) -> str:
    """Returns its checksum."""
    with TemporaryFile() as file:
        write_object(file, members)
        size = file.tell()
        file.seek(0)
        put(path, file, size)
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()
