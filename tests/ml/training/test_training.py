import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from django.core.management import CommandError, call_command
from safetensors.torch import load_file
from torch.utils.data import default_collate

from ml.recognition.classes import Structure
from ml.recognition.segmenter import Segmenter
from ml.synthesis.dataset import write_sheet
from ml.training.crops import cut_crop
from ml.training.examples import read_example
from ml.training.loop import Trainer
from ml.training.losses import affinity_field
from ml.training.recognition import RecognitionTask
from ml.training.reservoir import viewed
from ml.training.settings import Settings, TrainingError


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    for number in range(4):
        write_sheet(folder, 0, [], number)
    return folder


def test_labels_stay_on_their_pixels_through_every_turn_and_zoom(tmp_path):
    image = np.full((200, 300, 3), 255, np.uint8)
    image[40:70, 50:220] = image[70:150, 50:70] = 0
    ring = [[50, 40], [220, 40], [220, 70], [70, 70], [70, 150], [50, 150], [50, 40]]
    wall = {"properties": {"kind": "wall"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    (tmp_path / "l.geojson").write_text(json.dumps({"metres_per_pixel": 0.027, "features": [wall]}))
    example = read_example(tmp_path / "l.png")
    assert example.has_walls and not example.is_whole
    for seed in range(20):
        crop = cut_crop(example, image, 256, np.random.default_rng(seed))
        ink = (crop.image[..., 0] < 150).reshape(128, 2, 128, 2).mean(axis=(1, 3))
        label = crop.structure[Structure.WALL] / 255
        assert np.minimum(ink, label).sum() / np.maximum(ink, label).sum() > 0.85


@pytest.mark.parametrize("turns", range(4))
def test_a_kept_crop_is_turned_and_shifted_with_its_labels(tmp_path, turns):
    image = np.full((160, 160, 3), 255, np.uint8)
    image[50:110, 60:100] = 0
    box = {"type": "Polygon", "coordinates": [[[60, 50], [100, 50], [100, 110], [60, 110], [60, 50]]]}
    features = [{"properties": {"kind": kind, "type": "bed"}, "geometry": box} for kind in ("wall", "symbol")]
    labels = {"metres_per_pixel": 0.027, "covers": ["walls", "symbols"], "features": features}
    (tmp_path / "l.geojson").write_text(json.dumps(labels))
    crop = cut_crop(read_example(tmp_path / "l.png"), image, 256, np.random.default_rng(0))
    view = {name: part[0].numpy() for name, part in viewed(default_collate([crop])._asdict(), turns, 8, 24).items()}

    ink = view["image"][..., 0] < 150
    middle = np.argwhere(ink).mean(axis=0) + 0.5
    assert 2 * np.argwhere(view["structure"][Structure.WALL] > 127).mean(axis=0) + 1 == pytest.approx(middle, abs=1.5)
    cell = np.argwhere(view["symbols"])[0]
    x, y, _, stretch, *_ = view["boxes"][:, cell[0], cell[1]]
    assert 8 * cell + 4 + np.array([y, x]) / 0.027 == pytest.approx(middle, abs=1.5)
    assert (stretch > 0) == (ink.any(axis=0).sum() > ink.any(axis=1).sum())


def test_a_run_can_draw_its_own_sheets_and_see_each_crop_several_times(sheets, tmp_path):
    sizes = {"batch_size": 6, "crop_size": 64, "drawn": 0.5, "echo": 3}
    trainer, seen = Trainer(Settings([sheets], tmp_path, 3, torch.device("cpu"), **sizes), RecognitionTask), []
    trainer.task.network.register_forward_pre_hook(lambda _, images: seen.append(images[0].shape))
    trainer.run()
    assert seen == [(6, 64, 64, 3)] * 3 and trainer.task.batches[0].image.shape == (2, 96, 96, 3)


def test_labels_that_teach_nothing_are_refused(tmp_path):
    (tmp_path / "l.geojson").write_text(json.dumps({"covers": ["text"], "features": []}))
    with pytest.raises(TrainingError, match="cover neither"):
        read_example(tmp_path / "l.png")


def test_the_affinity_loss_prefers_an_edge_in_the_right_place():
    def halves(edge):
        is_left = (torch.arange(16) < edge).float().expand(16, 16)
        return torch.stack([is_left, 1 - is_left])[None]

    def loss(logits):
        return affinity_field(logits.softmax(1), logits.log_softmax(1), halves(8)).item()

    assert loss(8 * halves(8)) == pytest.approx(0, abs=1e-6)
    assert 0 < loss(0 * halves(8)) < loss(8 * halves(12))


def test_a_stopped_run_resumes_to_the_same_weights(sheets, tmp_path):
    whole = Settings([sheets], tmp_path / "whole", 4, torch.device("cpu"), batch_size=2, crop_size=64, save_every=2)
    Trainer(whole, RecognitionTask).run()
    parts = replace(whole, out=tmp_path / "parts")
    stopped = Trainer(parts, RecognitionTask)

    def stop_after_the_first_save(*_):
        if stopped.step == 2:
            raise KeyboardInterrupt

    stopped.task.network.register_forward_pre_hook(stop_after_the_first_save)
    with pytest.raises(KeyboardInterrupt):
        stopped.run()
    resumed = Trainer(parts, RecognitionTask)
    assert resumed.step == 2
    resumed.run()
    first, second = (load_file(run.out / "structure.safetensors") for run in (whole, parts))
    assert all(torch.equal(first[name], second[name]) for name in first)


def test_train_lowers_the_loss_and_writes_weights_that_load(sheets, tmp_path):
    sizes = ["--steps", 60, "--save-every", 20, "--batch-size", 4, "--crop-size", 64]
    call_command("train", "recognition", "--data", sheets, "--out", tmp_path, *sizes)
    figures = [json.loads(line) for line in (tmp_path / "figures.jsonl").read_text().splitlines()]
    assert figures[-1]["cross_entropy"] < 0.9 * figures[0]["cross_entropy"]
    maps = Segmenter.load(tmp_path / "structure.safetensors")(np.zeros((64, 96, 3), np.uint8))
    assert maps.structure.shape == (len(Structure), 32, 48)


@pytest.mark.parametrize(("options", "cause"), [([], "No image"), (["--crop-size", 100], "multiple of 32")])
def test_train_names_what_is_wrong(tmp_path, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("train", "recognition", "--data", tmp_path, "--out", tmp_path / "run", *options)
