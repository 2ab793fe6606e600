"""Finds the parts of an exported data set."""

import json
from collections.abc import Collection
from pathlib import Path

FORMAT = "floorsmith-dataset-1"
MANIFEST = "manifest.json"
IMAGES = "images"


def is_export(folder: Path) -> bool:
    """Other tools write manifests too. Ours begins with its format."""
    if not (folder / MANIFEST).is_file():
        return False
    with (folder / MANIFEST).open("rb") as file:
        return FORMAT.encode() in file.readline(100)


def exported_images(folder: Path, split: str, layers: Collection[str] | None = None) -> list[Path]:
    """With `layers`, only those that have one of them."""
    entries = json.loads((folder / MANIFEST).read_bytes())["images"]
    return [
        folder / split / IMAGES / f"{entry['name']}.jpg"
        for entry in entries
        if entry["split"] == split and (layers is None or not set(entry["layers"]).isdisjoint(layers))
    ]
