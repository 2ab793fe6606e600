"""Trains the structure network. A run folder holds its checkpoint, its figures and its latest weights."""

import json
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader
from tqdm import tqdm

from ml.recognition.classes import Structure
from ml.recognition.network import StructureNetwork, fast_precision
from ml.training.batches import Batches
from ml.training.losses import IMPORTANCE, RecognitionLoss
from ml.training.optimiser import Optimiser, rate_share
from ml.training.settings import Settings

AVERAGE_DECAY = 0.99
VALIDATION_BATCHES = 8


class Trainer:
    def __init__(self, settings: Settings) -> None:
        torch.manual_seed(settings.seed)
        self.settings, self.step = settings, 0
        self.network, self.loss = StructureNetwork(), RecognitionLoss(settings.without)
        if settings.start_from:
            self.network.load_state_dict(load_file(settings.start_from))
        learners = nn.ModuleList([self.network, self.loss]).to(settings.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.optimiser = Optimiser(learners)
        averaging = get_ema_multi_avg_fn(AVERAGE_DECAY)  # type: ignore[no-untyped-call]
        self.average = AveragedModel(self.network, multi_avg_fn=averaging, use_buffers=True)
        self.saved: dict[str, Any] = {"learners": learners, "optimiser": self.optimiser, "average": self.average}
        self.checkpoint = settings.out / "checkpoint.pt"
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, settings.device, weights_only=True)
            self.step = state["step"]
            for name, part in self.saved.items():
                part.load_state_dict(state[name])

    def run(self) -> None:
        settings = self.settings
        training, validation = (
            Batches(settings.data, settings.seed, settings.batch_size, settings.crop_size, is_validation)
            for is_validation in (False, True)
        )
        settings.out.mkdir(parents=True, exist_ok=True)
        loader = DataLoader(training, None, sampler=range(self.step, settings.steps), num_workers=settings.loaders)
        recent = []
        for batch in tqdm(loader, "Training", initial=self.step, total=settings.steps, unit="step", mininterval=2):
            total, losses = self._forward(self._on_device(batch))
            total.backward()
            self.optimiser.step(settings.rate * rate_share(self.step, settings.steps))
            self.average.update_parameters(self.network)
            self.step += 1
            recent.append(losses)
            if self.step % settings.save_every == 0 or self.step == settings.steps:
                means = dict(zip(IMPORTANCE, torch.stack(recent).mean(dim=0).tolist(), strict=True))
                self._save(means | self._validate(validation))
                recent.clear()

    def _on_device(self, batch: Any) -> dict[str, Tensor]:
        return {name: value.to(self.settings.device) for name, value in batch._asdict().items()}

    def _forward(self, batch: dict[str, Tensor]) -> tuple[Any, Tensor]:
        with fast_precision(self.settings.device):
            outputs = self.network(batch["image"])
        total, losses = self.loss(outputs, batch)
        return total, losses

    @torch.no_grad()
    def _validate(self, batches: Batches) -> dict[str, float]:
        """Each class's IoU on held-out images."""
        if not batches.images:
            return {}
        classes = len(Structure)
        confusion = torch.zeros(classes * classes, device=self.settings.device)
        for index in range(VALIDATION_BATCHES):
            batch = self._on_device(batches[index])
            with fast_precision(self.settings.device):
                found = self.average.eval()(batch["image"]).structure.argmax(dim=1)
            pairs = (batch["structure"].argmax(dim=1) * classes + found)[~batch["has_only_walls"]]
            confusion += pairs.flatten().bincount(minlength=classes * classes)
        confusion = confusion.view(classes, classes)
        overlaps = confusion.diag() / (confusion.sum(dim=0) + confusion.sum(dim=1) - confusion.diag()).clamp(min=1)
        return {f"iou_{label.name.lower()}": overlaps[label].item() for label in Structure}

    def _save(self, figures: dict[str, float]) -> None:
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save({"step": self.step} | {name: part.state_dict() for name, part in self.saved.items()}, unfinished)
        unfinished.replace(self.checkpoint)
        weights = self.average.module.state_dict().items()
        halves = {name: (value.half() if value.is_floating_point() else value).contiguous() for name, value in weights}
        save_file(halves, unfinished, {"step": str(self.step)})
        unfinished.replace(self.settings.out / "structure.safetensors")
        line = json.dumps({"step": self.step} | {name: round(value, 4) for name, value in figures.items()})
        tqdm.write(line)
        with (self.settings.out / "figures.jsonl").open("a") as log:
            print(line, file=log)
