"""Seeded batches of crops from folders of labelled images."""

import zlib
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from torch.utils.data import Dataset, default_collate

from ml.datasets.exported import exported_images, is_export
from ml.recognition.contrast import even_contrast
from ml.recognition.pages import read_pages
from ml.synthesis.dataset import write_sheet
from ml.training.crops import Crop, cut_crop
from ml.training.examples import TAUGHT_LAYERS, Example, labelled_images, read_example
from ml.training.reservoir import MARGIN
from ml.training.settings import Settings

# One image in this many is kept for validation, chosen by its name so that it stays there as folders grow.
VALIDATION_ONE_IN = 50
CROPS_PER_IMAGE = 2


def split_images(folder: Path, *, is_validation: bool) -> list[Path]:
    """An exported data set has its own splits, and its test images are never used."""
    if is_export(folder):
        return exported_images(folder, "validation" if is_validation else "train", TAUGHT_LAYERS)
    return [image for image in labelled_images(folder) if _is_held_out(image) == is_validation]


def _is_held_out(image: Path) -> bool:
    return zlib.crc32(image.name.encode()) % VALIDATION_ONE_IN == 0


class Batches(Dataset[Crop]):
    """Item N is the batch of step N, whatever came before it. Rehearsed images, if there are any, fill half of it."""

    def __init__(self, images: Sequence[Path], settings: Settings, rehearsed: Sequence[Path] = ()) -> None:
        self.images, self.settings = images, settings
        self._pools = [images, rehearsed] if rehearsed else [images]
        self._layouts = sorted(settings.layouts.glob("*.geojson")) if settings.layouts else []
        self._examples: dict[Path, Example] = {}

    def __getitem__(self, step: int) -> Crop:
        settings = self.settings
        random, pools = np.random.default_rng([settings.seed, step]), cycle(self._pools)
        count, size = settings.batch_size // settings.echo, settings.crop_size + MARGIN * (settings.echo > 1)
        crops: list[Crop] = []
        while len(crops) < count:
            is_drawn = settings.drawn > 0 and random.random() < settings.drawn
            example, content = self._draw(random) if is_drawn else self._read(next(pools), random)
            image = even_contrast(np.asarray(next(read_pages(content))))
            crops += [cut_crop(example, image, size, random) for _ in range(CROPS_PER_IMAGE)]
        batch: Crop = default_collate(crops[:count])
        return batch

    def _read(self, pool: Sequence[Path], random: np.random.Generator) -> tuple[Example, bytes]:
        path = pool[int(random.integers(len(pool)))]
        if path not in self._examples:
            self._examples[path] = read_example(path)
        return self._examples[path], path.read_bytes()

    def _draw(self, random: np.random.Generator) -> tuple[Example, bytes]:
        with TemporaryDirectory() as folder:
            path = write_sheet(Path(folder), int(random.integers(2**62)), self._layouts, 0)
            return read_example(path), path.read_bytes()
