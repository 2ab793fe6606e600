"""Runs the network on a partial home and on its mirror image, and pools what both guess."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file

from ml.completion.boxes import MIRRORED, Floats, Integers
from ml.completion.hints import Hints
from ml.completion.homes import MASK_SIZE, ROOM_TYPES, Home, onward_doors
from ml.completion.network import GUESSES, CompletionNetwork, Stage
from ml.completion.results import CompletionError
from ml.completion.tokens import Tokens, mirrored, padded, tokenise
from ml.recognition.network import best_device

WEIGHTS = Path(__file__).parents[1] / "weights" / "completion.safetensors"
NO_DOOR = -1
LEAST_CHANCE = 0.004


class Guesses(NamedTuple):
    """Each row is one guess at one room or door."""

    chances: Floats  # (guesses, classes) that it is right, with each class
    boxes: Floats
    spreads: Floats
    masks: Floats
    doors: Integers  # the given opening that it lies behind, or NO_DOOR

    def where(self, is_kept: NDArray[np.bool_]) -> "Guesses":
        return Guesses(*(field[is_kept] for field in self))  # type: ignore[arg-type]


class Guesser:
    def __init__(self, network: CompletionNetwork) -> None:
        self.device = best_device()
        self.network = network.to(self.device).eval()

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        try:
            weights = load_file(path)
            network = CompletionNetwork(has_cascade="free_stem.weight" not in weights)
            network.load_state_dict(weights)
        except (OSError, RuntimeError, SafetensorError) as error:
            raise CompletionError(f"{path} does not hold the weights of the completion network.") from error
        return cls(network)

    @torch.inference_mode()
    def __call__(
        self, home: Home, hints: Hints, has_known_doors: NDArray[np.bool_], boundary: Floats | None
    ) -> tuple[Guesses, Guesses]:
        """The rooms, and the doors."""
        views = [
            tokenise(home, hints, has_known_doors, boundary),
            tokenise(mirrored(home), hints, has_known_doors, None if boundary is None else boundary[MIRRORED]),
        ]
        stages = self.network(Tokens(*(field.to(self.device) for field in padded(Tokens, views))))
        parts = [_read(stage, view, onward_doors(home)) for stage in stages for view in (0, 1)]
        pooled = Guesses(*map(np.concatenate, zip(*parts, strict=True)))
        is_room = np.arange(pooled.chances.shape[1]) < len(ROOM_TYPES)
        rooms, doors = (pooled._replace(chances=pooled.chances * kept / 2) for kept in (is_room, ~is_room))
        return rooms.where(rooms.chances.sum(1) > LEAST_CHANCE), doors.where(doors.chances.sum(1) > LEAST_CHANCE)


def _read(stage: Stage, view: int, onward: Integers) -> Guesses:
    is_real = stage.queries.is_real[view]
    presence, shares, classes, boxes, spreads, masks = (field[view, is_real].cpu() for field in stage.predictions[-1])
    chances = presence.sigmoid()[:, None, None] * (shares[..., None] + classes).exp()
    boxes, spreads, chances = (field.flatten(0, 1).double() for field in (boxes, spreads, chances))
    masks = masks.sigmoid().double().reshape(-1, MASK_SIZE, MASK_SIZE).repeat_interleave(GUESSES, dim=0)
    if view:
        boxes, spreads, masks = boxes[:, MIRRORED], spreads[:, MIRRORED], masks.flip(-1)
    doors = onward if stage.job == "direct" else np.full(len(presence), NO_DOOR)
    return Guesses(chances.numpy(), boxes.numpy(), spreads.numpy(), masks.numpy(), doors.repeat(GUESSES))
