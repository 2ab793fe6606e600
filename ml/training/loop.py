"""The training loop. A run folder holds its checkpoint, its figures and its latest weights."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import cv2
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from ml.training.optimiser import Optimiser, rate_share
from ml.training.settings import Settings, TrainingError

BATCHES_AHEAD = 8  # for each loader, since some batches take many times as long as others


class Task(Protocol):
    """What one model learns from, and how it is judged."""

    weights_name: str
    average_decay: float
    weight_decay: float
    loss_names: Sequence[str]
    network: nn.Module
    learners: nn.Module  # the network, and whatever its loss learns
    batches: Dataset[Any]

    def losses(self, batch: Any) -> tuple[Any, Tensor]:
        """The total, and its parts."""

    def validate(self, network: nn.Module) -> dict[str, float]: ...


class Trainer:
    def __init__(self, settings: Settings, make_task: Callable[[Settings], Task]) -> None:
        torch.manual_seed(settings.seed)
        settings.out.mkdir(parents=True, exist_ok=True)
        self.settings, self.task, self.step = settings, make_task(settings), 0
        self.weights = settings.out / self.task.weights_name
        if settings.start_from:
            self.task.network.load_state_dict(load_file(settings.start_from))
        self.optimiser = Optimiser(self.task.learners, self.task.weight_decay)
        averaging = get_ema_multi_avg_fn(self.task.average_decay)  # type: ignore[no-untyped-call]
        self.average = AveragedModel(self.task.network, multi_avg_fn=averaging, use_buffers=True)
        self.saved: dict[str, Any] = {
            "learners": self.task.learners,
            "optimiser": self.optimiser,
            "average": self.average,
        }
        self.checkpoint = settings.out / "checkpoint.pt"
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, settings.device, weights_only=True)
            self.step = state["step"]
            for name, part in self.saved.items():
                part.load_state_dict(state[name])

    def run(self) -> None:
        settings, task = self.settings, self.task
        if self.step >= settings.steps:
            raise TrainingError(f"The run in {settings.out} has done {self.step} steps. Choose another --out, or more.")
        loader = DataLoader(
            task.batches,
            None,
            sampler=range(self.step, settings.steps),
            num_workers=settings.loaders,
            worker_init_fn=_keep_to_one_thread,
            multiprocessing_context="spawn" if settings.loaders else None,  # OpenCV's threads do not survive a fork
            prefetch_factor=BATCHES_AHEAD if settings.loaders else None,
            pin_memory=settings.device.type == "cuda",
        )
        recent = []
        for batch in tqdm(loader, "Training", initial=self.step, total=settings.steps, unit="step", mininterval=2):
            total, losses = task.losses(batch)
            total.backward()
            self.optimiser.step(settings.rate * rate_share(self.step, settings.steps))
            self.average.update_parameters(task.network)
            self.step += 1
            recent.append(losses)
            if self.step % settings.save_every == 0 or self.step == settings.steps:
                means = dict(zip(task.loss_names, torch.stack(recent).mean(dim=0).tolist(), strict=True))
                with torch.no_grad():
                    self._save(means | task.validate(self.average.eval()))
                recent.clear()

    def _save(self, figures: dict[str, float]) -> None:
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save({"step": self.step} | {name: part.state_dict() for name, part in self.saved.items()}, unfinished)
        unfinished.replace(self.checkpoint)
        weights = self.average.module.state_dict().items()
        halves = {name: (value.half() if value.is_floating_point() else value).contiguous() for name, value in weights}
        save_file(halves, unfinished, {"step": str(self.step)})
        unfinished.replace(self.weights)
        line = json.dumps({"step": self.step} | {name: round(value, 4) for name, value in figures.items()})
        tqdm.write(line)
        with (self.settings.out / "figures.jsonl").open("a") as log:
            print(line, file=log)


def _keep_to_one_thread(_: int) -> None:
    cv2.setNumThreads(1)
