"""Training the structure network, as a task for the loop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import Dataset

from ml.recognition.classes import Structure
from ml.recognition.network import StructureNetwork, fast_precision
from ml.training.batches import Batches, split_images
from ml.training.losses import IMPORTANCE, RecognitionLoss
from ml.training.reservoir import Reservoir
from ml.training.settings import Settings, TrainingError
from ml.training.tuning import draw_rehearsal

VALIDATION_BATCHES = 8


class RecognitionTask:
    weights_name = "structure.safetensors"
    average_decay = 0.99
    weight_decay = 0.05
    loss_names: Sequence[str] = tuple(IMPORTANCE)

    def __init__(self, settings: Settings) -> None:
        self.device = settings.device
        self.network: nn.Module = StructureNetwork()
        self.loss = RecognitionLoss(settings.without)
        self.learners: nn.Module = nn.ModuleList([self.network, self.loss])
        self.learners.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        training, held_out = (
            [image for folder in settings.data for image in split_images(folder, is_validation=is_validation)]
            for is_validation in (False, True)
        )
        if not training:
            raise TrainingError(f"No image to train on has labels in {', '.join(map(str, settings.data))}.")
        self.held_out = Batches(held_out, replace(settings, seed=settings.seed + 1))  # so that it draws other sheets
        self.batches: Dataset[Any] = Batches(training, settings, draw_rehearsal(settings) if settings.rehearsed else ())
        self.reservoir = Reservoir(settings.batch_size, settings.seed) if settings.echo > 1 else None
        torch.backends.cudnn.benchmark = True  # every batch has the same shape

    def losses(self, batch: Any) -> tuple[Any, Tensor]:
        batch = self._on_device(batch)
        if self.reservoir:
            batch = self.reservoir.exchange(batch)
        with fast_precision(self.device):
            outputs = self.network(batch["image"])
        total, losses = self.loss(outputs, batch)
        return total, losses

    def validate(self, network: nn.Module) -> dict[str, float]:
        """Each class's IoU on held-out images."""
        if not self.held_out.images:
            return {}
        classes = len(Structure)
        confusion = torch.zeros(classes * classes, device=self.device)
        for index in range(VALIDATION_BATCHES):
            batch = self._on_device(self.held_out[index])
            with fast_precision(self.device):
                found = network(batch["image"]).structure.argmax(dim=1)
            pairs = (batch["structure"].argmax(dim=1) * classes + found)[batch["is_whole"]]
            confusion += pairs.flatten().bincount(minlength=classes * classes)
        confusion = confusion.view(classes, classes)
        overlaps = confusion.diag() / (confusion.sum(dim=0) + confusion.sum(dim=1) - confusion.diag()).clamp(min=1)
        return {f"iou_{label.name.lower()}": overlaps[label].item() for label in Structure}

    def _on_device(self, batch: Any) -> dict[str, Tensor]:
        return {name: value.to(self.device, non_blocking=True) for name, value in batch._asdict().items()}
