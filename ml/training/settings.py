"""What a training run is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from ml.recognition.classes import INPUT_MULTIPLE


class TrainingError(Exception):
    """A fault in the settings or the data, in words for the person who started the run."""


@dataclass(frozen=True)
class Settings:
    data: Sequence[Path]
    out: Path
    steps: int
    device: torch.device
    seed: int = 0
    rate: float = 0.004
    batch_size: int = 12
    crop_size: int = 256
    save_every: int = 250
    loaders: int = 0
    generated: int = 800
    rehearsed: int = 0
    drawn: float = 0
    layouts: Path | None = None
    echo: int = 1
    start_from: Path | None = None
    without: Sequence[str] = ()

    def __post_init__(self) -> None:
        if missing := [path for path in (*self.data, self.layouts, self.start_from) if path and not path.exists()]:
            raise TrainingError(f"{missing[0]} does not exist.")
        if files := [path for path in self.data if not path.is_dir()]:
            raise TrainingError(f"{files[0]} is not a folder. If it is an exported data set, unpack it with `tar xf`.")
        if self.crop_size < 2 * INPUT_MULTIPLE or self.crop_size % INPUT_MULTIPLE:
            raise TrainingError(f"The crop size must be a multiple of {INPUT_MULTIPLE}, from {2 * INPUT_MULTIPLE} up.")
        if min(self.steps, self.batch_size, self.save_every) < 1:
            raise TrainingError("The steps, the batch size and the steps between saves must be at least 1.")
        if not 0 <= self.drawn <= 1:
            raise TrainingError("The share of images that are drawn must be from 0 to 1.")
        if self.echo < 1 or self.batch_size % self.echo:
            raise TrainingError("The batch size must be a multiple of the echo, which is at least 1.")
        if self.device.type == "cuda" and not torch.cuda.is_available():
            raise TrainingError("This machine has no CUDA device that torch can use.")
