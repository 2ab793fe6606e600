import json
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from ml.completion.boxes import STEPS, centres, overlaps
from ml.completion.completer import Completer
from ml.completion.homes import CLASSES, NO_ROOM, read_home
from ml.completion.tokens import Kind
from ml.completion.visibility import visible_rooms
from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home
from ml.training.completion import cases, splicing
from ml.training.completion.batches import read_homes


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homes")
    for seed in range(3):
        (folder / f"{seed}.geojson").write_text(json.dumps(to_geojson(Plan(floors=[liveable_home(Dice(seed)).floor]))))
    return folder


def test_a_case_hides_what_it_asks_for(monkeypatch):
    monkeypatch.setattr(cases, "NOISY_SHARE", 0)
    home = read_home(liveable_home(Dice(1)))
    for seed in range(30):
        (boxes, _, kinds, *_), (jobs, _, wanted, _, _, is_repeat) = cases.draw_case(home, Dice(seed))
        seen = boxes[(kinds == Kind.ROOM) | (kinds == Kind.ROOM_WITH_UNKNOWN_DOORS)]
        hidden = wanted[(jobs != cases.JOBS["doors"]) & ~is_repeat]
        assert len(seen) + len(hidden) == len(home.room_boxes)
        assert (overlaps(seen[:, None], hidden) < 0.999).all()
        assert (jobs == cases.JOBS["direct"]).sum() <= (kinds == Kind.DOOR_ONWARD).sum()


def test_a_home_with_an_inferred_room_is_not_learnt_from(homes, tmp_path):
    data = json.loads((homes / "0.geojson").read_text())
    data["features"][0]["properties"]["inferred"] = True
    (tmp_path / "guessed.geojson").write_text(json.dumps(data))
    assert len(list(read_homes([homes, tmp_path]))) == 3


@pytest.mark.parametrize("options", [[], ["--without", "cascade"]])
def test_training_lowers_the_loss_and_writes_weights_that_load(homes, tmp_path, options):
    sizes = ["--steps", 24, "--save-every", 12, "--batch-size", 4, "--generated", 1, "--rate", 0.02]
    call_command("train", "completion", "--data", homes, "--out", tmp_path, *sizes, *options)
    first, last = (json.loads(line) for line in (tmp_path / "figures.jsonl").read_text().splitlines())
    assert last["likelihood"] < 0.9 * first["likelihood"]
    assert Completer.load(tmp_path / "completion.safetensors").guesser.networks[0].has_cascade == (not options)


def test_training_names_an_empty_folder(tmp_path: Path):
    with pytest.raises(CommandError, match="has 3 rooms"):
        call_command("train", "completion", "--data", tmp_path, "--out", tmp_path / "run")


def test_spliced_homes_are_new_and_still_homes(monkeypatch):
    monkeypatch.setattr(splicing, "COPIES", 2)
    homes = [read_home(liveable_home(Dice(seed))) for seed in range(8)]
    pairs = [pair for pair in zip(homes * 2, splicing.splice_homes(homes, 0), strict=True) if pair[0] is not pair[1]]
    assert len(pairs) >= 4
    for before, after in pairs:
        assert after.room_boxes.max(axis=0) == pytest.approx(before.room_boxes.max(axis=0))
        assert after.room_areas.sum() == pytest.approx(before.room_areas.sum(), rel=0.05)
        assert len(visible_rooms(after, Dice(0), 2)) == 2
        for name in ("bathroom", "toilet"):
            assert (after.room_classes == CLASSES.index(name)).sum() == (
                before.room_classes == CLASSES.index(name)
            ).sum()
        for middle, way, rooms in zip(
            centres(after.opening_boxes), after.opening_directions, after.opening_rooms, strict=True
        ):
            for step, room in zip((-0.25, 0.25), rooms, strict=True):
                point = middle + step * STEPS[way]
                assert room == NO_ROOM or (np.hstack([point, -point]) <= after.room_boxes[room]).all()
