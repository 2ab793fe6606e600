"""Runs the networks on stretched and mirrored views of a partial home, and pools what they guess."""

from itertools import cycle
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file

from ml.completion.boxes import MIRRORED, Floats, Integers, centres, distances_to_edges
from ml.completion.hints import Hints
from ml.completion.homes import MASK_SIZE, ROOM_TYPES, Home, onward_doors
from ml.completion.network import GUESSES, CompletionNetwork, Stage
from ml.completion.results import CompletionError
from ml.completion.tokens import Tokens, padded, tokenise
from ml.completion.variants import mirrored, moved
from ml.recognition.network import best_device

WEIGHTS = Path(__file__).parents[1] / "weights" / "completion"
NO_DOOR = -1
ENTRY_METRES = 0.3  # a door this near a guess's edge may lead into it
LEAST_CHANCE = 0.002


class View(NamedTuple):
    zoom: tuple[float, float]
    is_mirrored: bool

    def of(self, boxes: Floats) -> Floats:
        return np.asarray((boxes * np.tile(self.zoom, 2))[..., MIRRORED if self.is_mirrored else slice(None)])

    def of_home(self, home: Home) -> Home:
        home = moved(home, self._replace(is_mirrored=False).of)
        return mirrored(home) if self.is_mirrored else home


# Each makes slightly different mistakes, and the networks take the sets in turn.
# Swapping x and y gives the same sets, so a turned plan gets the same answer.
ZOOM_SETS = (((1.06, 0.94), (0.94, 1.06)), ((1.07, 1.07), (0.93, 0.93)))
VIEW_SETS = [[View(zoom, is_mirrored) for zoom in zooms for is_mirrored in (False, True)] for zooms in ZOOM_SETS]


class Guesses(NamedTuple):
    """Each row is one guess at one room or door."""

    chances: Floats  # (guesses, classes) that it is right, with each class
    boxes: Floats
    spreads: Floats
    masks: Floats
    doors: Integers  # the given opening that it lies behind, or NO_DOOR

    def where(self, is_kept: NDArray[np.bool_]) -> "Guesses":
        return Guesses(*(field[is_kept] for field in self))  # type: ignore[arg-type]


def weight_files(path: Path = WEIGHTS) -> list[Path]:
    return sorted(path.glob("*.safetensors")) if path.is_dir() else [path]


class Guesser:
    """Networks that were trained apart learn different accidents of so few homes, and pooling cancels them."""

    def __init__(self, networks: list[CompletionNetwork]) -> None:
        self.device = best_device()
        self.networks = [network.to(self.device).eval() for network in networks]

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        """From one file, or from each in a folder."""
        networks = []
        try:
            for weights in map(load_file, weight_files(path) or [path]):
                networks.append(CompletionNetwork(has_cascade="free_stem.weight" not in weights))
                networks[-1].load_state_dict(weights)
        except (OSError, RuntimeError, SafetensorError) as error:
            raise CompletionError(f"{path} does not hold the weights of the completion network.") from error
        return cls(networks)

    @torch.inference_mode()
    def __call__(
        self, home: Home, hints: Hints, has_known_doors: NDArray[np.bool_], boundary: Floats | None
    ) -> tuple[Guesses, Guesses]:
        """The rooms, and the doors."""

        def tokens_of(views: list[View]) -> Tokens:
            samples = [
                tokenise(view.of_home(home), hints, has_known_doors, None if boundary is None else view.of(boundary))
                for view in views
            ]
            return Tokens(*(field.to(self.device) for field in padded(Tokens, samples)))

        parts, runs = [], 0
        for network, (views, tokens) in zip(self.networks, cycle((views, tokens_of(views)) for views in VIEW_SETS)):
            parts += [_read(stage, row, view, home) for stage in network(tokens) for row, view in enumerate(views)]
            runs += len(views)
        pooled = Guesses(*map(np.concatenate, zip(*parts, strict=True)))
        is_room = np.arange(pooled.chances.shape[1]) < len(ROOM_TYPES)
        rooms, doors = (pooled._replace(chances=pooled.chances * kept / runs) for kept in (is_room, ~is_room))
        return rooms.where(rooms.chances.sum(1) > LEAST_CHANCE), doors.where(doors.chances.sum(1) > LEAST_CHANCE)


def _doors_into(guesses: Guesses, home: Home) -> Integers:
    """Free queries belong to no door, so each guess gets the nearest one on its edge."""
    middles = centres(home.opening_boxes[onward := onward_doors(home)])
    distances = distances_to_edges(guesses.boxes, middles)
    distances = np.column_stack([distances, np.full(len(distances), ENTRY_METRES)])
    return np.asarray(np.append(onward, NO_DOOR)[distances.argmin(axis=1)])


def _read(stage: Stage, row: int, view: View, home: Home) -> Guesses:
    is_real = stage.queries.is_real[row]
    presence, shares, classes, boxes, spreads, masks = (field[row, is_real].cpu() for field in stage.predictions[-1])
    chances = presence.sigmoid()[:, None, None] * (shares[..., None] + classes).exp()
    boxes, spreads, chances = (field.flatten(0, 1).double() for field in (boxes, spreads, chances))
    masks = masks.sigmoid().double().reshape(-1, MASK_SIZE, MASK_SIZE).repeat_interleave(GUESSES, dim=0)
    if view.is_mirrored:
        boxes, spreads, masks = boxes[:, MIRRORED.tolist()], spreads[:, MIRRORED.tolist()], masks.flip(-1)
    doors = onward_doors(home) if stage.job == "direct" else np.full(len(presence), NO_DOOR)
    guesses = Guesses(
        chances.numpy(),
        boxes.numpy() / np.tile(view.zoom, 2),
        spreads.numpy(),
        masks.numpy(),
        doors.repeat(GUESSES),
    )
    return guesses._replace(doors=_doors_into(guesses, home)) if stage.job == "all" else guesses
