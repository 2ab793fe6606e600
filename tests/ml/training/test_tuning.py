"""`train` and `evaluate` on an exported data set."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from django.core.management import CommandError, call_command
from safetensors.torch import load_file, save_file
from torch.utils.data import default_collate

from ml.datasets.labels import sheet_labels
from ml.datasets.layers import only
from ml.datasets.targets import folder_target
from ml.datasets.writer import Sample, write_dataset
from ml.evaluation.drawings import Drawing
from ml.evaluation.scoring import Scores
from ml.recognition.classes import Structure
from ml.recognition.network import StructureNetwork
from ml.recognition.segmenter import SHIPPED_WEIGHTS
from ml.training.crops import cut_crop
from ml.training.examples import read_example
from ml.training.losses import IMPORTANCE, RecognitionLoss
from ml.training.recognition import RecognitionTask
from ml.training.settings import Settings
from tests.pictures import saved
from tests.reviewed import SIZE, STRUCTURE, picture, seen_house
from tests.tiles import tiled_home

LABELS = sheet_labels([seen_house()], *SIZE)


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    image, plan = tiled_home(3)
    labels, jpeg = sheet_labels(plan.floors, *image.size), saved(image, "JPEG", quality=92)
    parts = [
        ("a", "train", STRUCTURE),
        ("b", "train", ["text"]),
        ("c", "validation", STRUCTURE),
        ("d", "test", STRUCTURE),
    ]
    folder = tmp_path_factory.mktemp("set")
    samples = [Sample(name, split, jpeg, only(labels, layers), "", is_checked=True) for name, split, layers in parts]
    write_dataset(samples, folder_target(folder), {})
    return folder


def example_of(tmp_path, labels):
    (tmp_path / "l.geojson").write_text(json.dumps(labels))
    return read_example(tmp_path / "l.jpg")


def losses_of(example, favoured=None):
    batch = default_collate([cut_crop(example, np.asarray(picture()), 256, np.random.default_rng(1))])._asdict()
    with torch.no_grad():
        outputs = StructureNetwork()(batch["image"])
    if favoured:
        outputs = outputs._replace(structure=torch.zeros_like(outputs.structure))
        outputs.structure[:, favoured] = 20 * (batch["structure"][:, Structure.WALL] == 255)
    return dict(zip(IMPORTANCE, RecognitionLoss()(outputs, batch)[1].tolist(), strict=True))


def test_training_keeps_to_the_splits_and_skips_what_teaches_nothing(dataset, tmp_path):
    task = RecognitionTask(Settings([dataset], tmp_path, 1, torch.device("cpu")))
    assert [[image.stem for image in batches.images] for batches in (task.batches, task.held_out)] == [["a"], ["c"]]


@pytest.mark.parametrize(
    ("changes", "taught"),
    [
        ({"covers": ["rooms"]}, {"room_type"}),
        ({"covers": ["symbols"]}, {"symbol", "box"}),
        ({"covers": ["walls"]}, {"cross_entropy", "zoom"}),
        ({"covers": ["walls"], "scale_source": "estimated"}, {"cross_entropy"}),
    ],
)
def test_only_covered_layers_teach(tmp_path, changes, taught):
    assert {name for name, loss in losses_of(example_of(tmp_path, LABELS | changes)).items() if loss} == taught


def test_an_inferred_room_spoils_its_layer_even_where_a_file_claims_it(tmp_path):
    first, *rest = LABELS["features"]
    inferred = first | {"properties": first["properties"] | {"inferred": True}}
    example = example_of(tmp_path, LABELS | {"covers": STRUCTURE, "features": [inferred, *rest]})
    assert (example.rooms, example.is_whole, example.has_walls) == ([], False, True)


def test_walls_without_their_openings_do_not_teach_that_doors_are_wall(tmp_path):
    example = example_of(tmp_path, only(LABELS, ["walls", "scale"]))
    wall, door = (losses_of(example, found)["cross_entropy"] for found in (Structure.WALL, Structure.DOOR))
    assert door == pytest.approx(wall, abs=1e-4)
    assert losses_of(replace(example, hides_openings=False), Structure.DOOR)["cross_entropy"] > 1.5 * door


def test_an_export_fine_tunes_the_shipped_weights_unless_told_otherwise(dataset, tmp_path):
    def distance(*options):
        out = tmp_path / options[0]
        sizes = ["--steps", 2, "--batch-size", 4, "--crop-size", 64]
        call_command("train", "recognition", "--data", dataset, "--out", out, *sizes, *options)
        shipped, new = load_file(SHIPPED_WEIGHTS), load_file(out / "structure.safetensors")
        return max((new[name] - kernel).abs().max() for name, kernel in shipped.items() if kernel.ndim == 4)

    assert 0 < distance("--rehearsed", 1) < 0.01 < distance("--from-scratch")
    assert len(list(tmp_path.glob("*/rehearsal/*.jpg"))) == 1
    with pytest.raises(CommandError, match="has done 2 steps"):
        distance("--rehearsed", 1)


@pytest.mark.parametrize("layer", ["rooms", "walls", "openings", "symbols"])
def test_each_layer_can_be_scored_alone(layer):
    scores = Scores()
    scores.add("plan", Drawing(LABELS), Drawing(only(LABELS, [layer])))
    assert scores.plans["plan"][layer] == 100


def test_evaluate_compares_two_sets_of_weights_on_the_test_split(dataset, tmp_path, capsys):
    blind = tmp_path / "blind.safetensors"
    save_file({name: torch.zeros_like(value) for name, value in load_file(SHIPPED_WEIGHTS).items()}, blind)
    call_command("evaluate", dataset, "--weights", blind, "--against", "--out", tmp_path / "report")
    figures = json.loads((tmp_path / "report/figures.json").read_text())
    old = figures["old"]["plans"]["d"]["walls"]
    assert (list(figures["plans"]), figures["plans"]["d"]["walls"]) == (["d"], 0)
    assert old > 30
    assert ["walls", str(old), "0.0", str(-old)] in map(str.split, capsys.readouterr().out.splitlines())


def test_an_archive_or_wrong_weights_are_named(dataset, tmp_path):
    (archive := tmp_path / "set.tar").write_bytes(b"?")
    for command in (["train", "recognition", "--data", archive], ["evaluate", archive]):
        with pytest.raises(CommandError, match="unpack it"):
            call_command(*command, "--out", tmp_path / "out")
    with pytest.raises(CommandError, match="does not hold the weights"):
        call_command("evaluate", dataset, "--weights", archive, "--out", tmp_path / "out")
