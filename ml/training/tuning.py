"""Fine-tuning on an exported data set: its defaults, and the synthetic sheets that keep old styles in mind."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ml.datasets.exported import is_export
from ml.recognition.segmenter import SHIPPED_WEIGHTS
from ml.synthesis.dataset import write_sheet
from ml.training.batches import split_images
from ml.training.settings import Settings

FRESH_STEPS = 30000
TUNING_RATE = 0.0003
STEPS_FOR_AN_IMAGE = 10
FEWEST_STEPS, MOST_STEPS = 300, 6000


def recognition_defaults(data: Sequence[Path], *, from_scratch: bool) -> dict[str, Any]:
    """Fields of `Settings`, for the options that were not given."""
    exports = [folder for folder in data if is_export(folder)]
    if from_scratch or not exports:
        return {"steps": FRESH_STEPS, "rate": Settings.rate, "rehearsed": 0}
    images = sum(len(split_images(folder, is_validation=False)) for folder in exports)
    steps = min(max(STEPS_FOR_AN_IMAGE * images, FEWEST_STEPS), MOST_STEPS)
    return {"steps": steps, "rate": TUNING_RATE, "rehearsed": steps * 2 // 3, "start_from": SHIPPED_WEIGHTS}


def draw_rehearsal(settings: Settings) -> list[Path]:
    """They stay in the run's folder, so that a resumed run need not draw them again."""
    folder = settings.out / "rehearsal"
    folder.mkdir(exist_ok=True)
    numbers = tqdm(range(settings.rehearsed), "Drawing sheets to rehearse", unit="sheet", mininterval=2)
    return [write_sheet(folder, settings.seed, (), number) for number in numbers]
