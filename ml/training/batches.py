"""Seeded batches of crops from folders of labelled images."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from torch.utils.data import Dataset, default_collate

from ml.recognition.contrast import even_contrast
from ml.recognition.pages import read_pages
from ml.training.crops import Crop, cut_crop
from ml.training.examples import Example, labelled_images, read_example
from ml.training.settings import TrainingError

# One image in this many is kept for validation, chosen by its name so that it stays there as folders grow.
VALIDATION_ONE_IN = 50
CROPS_PER_IMAGE = 2


def is_for_validation(image: Path) -> bool:
    return zlib.crc32(image.name.encode()) % VALIDATION_ONE_IN == 0


class Batches(Dataset[Crop]):
    """Item N is the batch of step N, whatever came before it. Images are drawn evenly from all folders."""

    def __init__(
        self, folders: Sequence[Path], seed: int, batch_size: int, crop_size: int, is_validation: bool
    ) -> None:
        images = [image for folder in folders for image in labelled_images(folder)]
        self.images = [image for image in images if is_for_validation(image) == is_validation]
        if not self.images and not is_validation:
            raise TrainingError(f"No image to train on has a .geojson beside it in {', '.join(map(str, folders))}.")
        self.seed, self.batch_size, self.crop_size = seed, batch_size, crop_size
        self._examples: dict[Path, Example] = {}

    def __getitem__(self, step: int) -> Crop:
        random = np.random.default_rng([self.seed, step])
        crops: list[Crop] = []
        while len(crops) < self.batch_size:
            path = self.images[random.integers(len(self.images))]
            if path not in self._examples:
                self._examples[path] = read_example(path)
            image = even_contrast(np.asarray(next(read_pages(path.read_bytes()))))
            crops += [cut_crop(self._examples[path], image, self.crop_size, random) for _ in range(CROPS_PER_IMAGE)]
        batch: Crop = default_collate(crops[: self.batch_size])
        return batch
