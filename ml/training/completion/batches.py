"""Seeded batches of partial homes, from folders of plan GeoJSON and from the generator."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from torch.utils.data import Dataset
from tqdm import tqdm

from ml.completion.homes import Home, read_home
from ml.completion.tokens import Tokens, padded
from ml.completion.upright import upright
from ml.plan.geojson import GeoJSONError, read_geojson
from ml.plan.geometry import FloorGeometry
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home
from ml.training.completion.cases import Targets, draw_case
from ml.training.settings import TrainingError

GENERATED_SHARE = 0.15
FEWEST_ROOMS = 3
# Cases are drawn for several steps at once and sorted by size, so that little of a batch is padding.
STEPS_DRAWN_TOGETHER = 4


def read_homes(folders: Sequence[Path]) -> Iterator[Home]:
    for path in tqdm(sorted(path for folder in folders for path in folder.glob("*.geojson")), "Reading", unit="plan"):
        try:
            floors = read_geojson(path.read_bytes()).floors
        except GeoJSONError as error:
            raise TrainingError(f"{path}: {error}") from error
        for floor in floors:
            if len(floor.rooms) >= FEWEST_ROOMS and all(room.origin != "inferred" for room in floor.rooms):
                yield read_home(FloorGeometry(upright(floor)[0]))


def generate_homes(count: int, seed: int) -> Iterator[Home]:
    for number in tqdm(range(count), "Generating", unit="home"):
        yield read_home(liveable_home(Dice(f"{seed} {number}")))


def save_homes(homes: Sequence[Home], path: Path) -> None:
    fields = {name: [getattr(home, name) for home in homes] for name in Home._fields} if homes else {}
    lengths = {f"{name}_ends": np.cumsum([len(array) for array in arrays]) for name, arrays in fields.items()}
    np.savez(path, allow_pickle=False, **{name: np.concatenate(arrays) for name, arrays in fields.items()}, **lengths)


def load_homes(path: Path) -> list[Home]:
    with np.load(path) as saved:
        fields = [np.split(saved[name], saved[f"{name}_ends"][:-1]) for name in Home._fields if name in saved]
    return [Home(*arrays) for arrays in zip(*fields, strict=True)]


class Batches(Dataset[tuple[Tokens, Targets]]):
    """Item N is the batch of step N, whatever came before it."""

    def __init__(self, real: Sequence[Home], generated: Sequence[Home], seed: int, batch_size: int) -> None:
        self.real, self.generated, self.seed, self.batch_size = real, generated, seed, batch_size
        self._drawn: dict[int, tuple[Tokens, Targets]] = {}

    def __getitem__(self, step: int) -> tuple[Tokens, Targets]:
        if step not in self._drawn:
            first = step - step % STEPS_DRAWN_TOGETHER
            dice = Dice(f"{self.seed} {first}")
            homes = [
                dice.choice(self.generated if self.generated and dice.chance(GENERATED_SHARE) else self.real)
                for _ in range(STEPS_DRAWN_TOGETHER * self.batch_size)
            ]
            cases = sorted((draw_case(home, dice) for home in homes), key=lambda case: len(case[0][0]))
            groups = [cases[start : start + self.batch_size] for start in range(0, len(cases), self.batch_size)]
            dice.shuffle(groups)
            self._drawn = {
                first + number: (
                    padded(Tokens, [case[0] for case in group]),
                    padded(Targets, [case[1] for case in group]),
                )
                for number, group in enumerate(groups)
            }
        return self._drawn[step]
