"""Training the completion network, as a task for the loop."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import Dataset

from ml.completion.homes import Home
from ml.completion.network import CompletionNetwork
from ml.completion.tokens import Tokens
from ml.training.completion.batches import FEWEST_ROOMS, Batches, generate_homes, load_homes, read_homes, save_homes
from ml.training.completion.cases import Targets
from ml.training.completion.losses import IMPORTANCE, CompletionLoss
from ml.training.completion.splicing import splice_homes
from ml.training.settings import Settings, TrainingError

VALIDATION_ONE_IN = 25
VALIDATION_BATCHES = 12
UNSPLICED_COPIES = 4


class CompletionTask:
    weights_name = "completion.safetensors"
    average_decay = 0.997
    weight_decay = 0.12  # strong, since a few hundred homes are seen hundreds of times
    loss_names: Sequence[str] = tuple(IMPORTANCE)

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.network: nn.Module = CompletionNetwork(has_cascade="cascade" not in settings.without)
        self.loss = CompletionLoss()
        self.learners: nn.Module = nn.ModuleList([self.network, self.loss]).to(settings.device)
        real = self._kept("homes.npz", read_homes(settings.data))
        if not real:
            raise TrainingError(f"No .geojson in {', '.join(map(str, settings.data))} has {FEWEST_ROOMS} rooms.")
        generated = self._kept("generated.npz", generate_homes(settings.generated, settings.seed))
        held_out = slice(VALIDATION_ONE_IN - 1, None, VALIDATION_ONE_IN)
        self.held_out = Batches(real[held_out], [], settings.seed, settings.batch_size)
        del real[held_out]
        spliced = self._kept("spliced.npz", splice_homes(real, settings.seed))
        self.batches: Dataset[Any] = Batches(
            real * UNSPLICED_COPIES + spliced, generated, settings.seed, settings.batch_size
        )

    def losses(self, batch: Any) -> tuple[Any, Tensor]:
        return self._losses(self.network, batch)

    def validate(self, network: nn.Module) -> dict[str, float]:
        """The losses on held-out homes."""
        if not self.held_out.real:
            return {}
        parts = torch.stack([self._losses(network, self.held_out[index])[1] for index in range(VALIDATION_BATCHES)])
        return {f"held_out_{name}": part for name, part in zip(IMPORTANCE, parts.mean(dim=0).tolist(), strict=True)}

    def _losses(self, network: nn.Module, batch: Any) -> tuple[Any, Tensor]:
        tokens, targets = ([field.to(self.settings.device) for field in part] for part in batch)
        # In float32: on a CPU, bfloat16 compiles a kernel for each new shape, and no two batches have the same.
        total, losses = self.loss(network(Tokens(*tokens)), Targets(*targets))
        return total, losses

    def _kept(self, name: str, homes: Iterable[Home]) -> list[Home]:
        """Reading and generating take minutes, so a run does each once."""
        path = self.settings.out / name
        if not path.exists() and (found := list(homes)):
            save_homes(found, path)
        return load_homes(path) if path.exists() else []
