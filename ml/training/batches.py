"""Seeded batches of crops from folders of labelled images."""

import zlib
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from torch.utils.data import Dataset, default_collate

from ml.datasets.exported import exported_images, is_export
from ml.recognition.contrast import even_contrast
from ml.recognition.pages import read_pages
from ml.training.crops import Crop, cut_crop
from ml.training.examples import TAUGHT_LAYERS, Example, labelled_images, read_example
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
        self._examples: dict[Path, Example] = {}

    def __getitem__(self, step: int) -> Crop:
        random, size = np.random.default_rng([self.settings.seed, step]), self.settings.crop_size
        pools = cycle(self._pools)
        crops: list[Crop] = []
        while len(crops) < self.settings.batch_size:
            pool = next(pools)
            path = pool[int(random.integers(len(pool)))]
            if path not in self._examples:
                self._examples[path] = read_example(path)
            image = even_contrast(np.asarray(next(read_pages(path.read_bytes()))))
            crops += [cut_crop(self._examples[path], image, size, random) for _ in range(CROPS_PER_IMAGE)]
        batch: Crop = default_collate(crops[: self.settings.batch_size])
        return batch
