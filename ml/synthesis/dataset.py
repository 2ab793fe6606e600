"""Writes sheets to a folder as images with plan GeoJSON, and a contact sheet to judge them by."""

import json
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageOps

from ml.synthesis.sheets import make_sheet

CONTACT_COLUMNS, CONTACT_ROWS, CONTACT_CELL = 5, 4, 400


def write_sheet(folder: Path, seed: int, layouts: Sequence[Path], number: int) -> Path:
    """The same seed and number always give the same sheet, so one that is already there is kept."""
    image_path = folder / f"{seed}-{number:06}.jpg"
    labels_path = image_path.with_suffix(".geojson")
    if not labels_path.exists():
        sheet = make_sheet(image_path.stem, layouts)
        Image.fromarray(sheet.image).save(image_path, quality=sheet.jpeg_quality)
        # Training may be reading this folder: the labels appear last, and whole.
        unfinished = image_path.with_suffix(".part")
        unfinished.write_text(json.dumps(sheet.labels, separators=(",", ":")))
        unfinished.replace(labels_path)
    return image_path


def write_contact_sheet(images: Sequence[Path], path: Path) -> None:
    contact = Image.new("RGB", (CONTACT_COLUMNS * CONTACT_CELL, CONTACT_ROWS * CONTACT_CELL), "silver")
    for index, image in enumerate(images[: CONTACT_COLUMNS * CONTACT_ROWS]):
        row, column = divmod(index, CONTACT_COLUMNS)
        with Image.open(image) as sheet:
            contact.paste(ImageOps.contain(sheet, (CONTACT_CELL - 6,) * 2), (column * CONTACT_CELL, row * CONTACT_CELL))
    contact.save(path)
