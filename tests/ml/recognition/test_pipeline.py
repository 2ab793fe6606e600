"""The whole recognition, with the shipped weights."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from shapely import affinity

from ml.plan.geometry import FloorGeometry
from ml.recognition.pipeline import Recogniser
from ml.recognition.stages import STAGES, NoPlanFound
from ml.synthesis.dice import Dice
from ml.synthesis.drawing.decoys import draw_decoy
from ml.synthesis.drawing.style import Style
from webapp.projects.sample import SAMPLE_PLAN

SAMPLE_METRES_PER_PIXEL = 1 / 85


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser.load()


@pytest.fixture(scope="module")
def sample():
    return Image.open(SAMPLE_PLAN).convert("RGB")


@pytest.fixture(scope="module")
def floor(recogniser, sample):
    return recogniser.recognise_page(sample)


def outlines(floor):
    return [shape.outline for shape in FloorGeometry(floor).rooms]


def assert_same_rooms(found, wanted):
    assert len(found) == len(wanted)
    for room in wanted:
        assert max(room.intersection(other).area / room.union(other).area for other in found) > 0.9


def test_the_sample_comes_out_as_it_was_drawn(floor):
    assert len(floor.rooms) == 7
    assert sum(opening.door_type == "entrance" for opening in floor.openings) == 1
    assert any(wall.kind == "railing" for wall in floor.walls)
    assert sum(len(outline.simplify(0.01).exterior.coords) == 5 for outline in outlines(floor)) >= 4


def test_the_scale_is_near_and_never_passes_as_measured(floor):
    assert floor.scale.source == "estimated"
    assert floor.scale.metres_per_unit == pytest.approx(SAMPLE_METRES_PER_PIXEL, rel=0.1)


def test_the_front_door_swings_in_from_its_left_jamb(floor):
    (door,) = (opening for opening in floor.openings if opening.door_type == "entrance")
    (start, _), (end, _) = FloorGeometry(floor).jambs(door).coords
    assert (door.hinge, door.swing) == (("start", "right") if start < end else ("end", "left"))


def test_stages_are_reported_in_order(recogniser, sample):
    stages = []
    found = recogniser.recognise_page(sample, 2, stages.append)
    assert stages == list(STAGES[1:])
    assert (found.source.page, found.source.width, found.source.height) == (2, *sample.size)


@pytest.mark.parametrize("degrees", [7, 90])
def test_a_turned_page_gives_the_same_rooms_turned(recogniser, sample, floor, degrees):
    turned = sample.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    shift = (np.subtract(turned.size, sample.size) / 2).tolist()
    centre = (sample.width / 2, sample.height / 2)
    wanted = [affinity.translate(affinity.rotate(room, -degrees, centre), *shift) for room in outlines(floor)]
    assert_same_rooms(outlines(recogniser.recognise_page(turned)), wanted)


def test_a_small_plan_on_a_large_sheet_is_found(recogniser, sample, floor):
    sheet = Image.new("RGB", (4200, 3400), "white")
    sheet.paste(sample, (2500, 300))
    wanted = [affinity.translate(room, 2500, 300) for room in outlines(floor)]
    assert_same_rooms(outlines(recogniser.recognise_page(sheet)), wanted)


@pytest.mark.parametrize("change", [ImageOps.invert, lambda image: image.point(lambda level: 190 + level // 5)])
def test_dark_and_faint_copies_give_the_same_rooms(recogniser, sample, floor, change):
    assert_same_rooms(outlines(recogniser.recognise_page(change(sample))), outlines(floor))


def table():
    picture = Image.new("RGB", (900, 700), "white")
    for column in range(5):
        for row in range(4):
            x, y = 100 + 140 * column, 100 + 125 * row
            ImageDraw.Draw(picture).rectangle((x, y, x + 140, y + 125), outline="black", width=4)
    return picture


NOT_PLANS = {
    "blank": lambda: Image.new("RGB", (800, 600), "white"),
    "black": lambda: Image.new("RGB", (800, 600)),
    "one pixel": lambda: Image.new("RGB", (1, 1), "grey"),
    "sliver": lambda: Image.effect_noise((30000, 2), 60).convert("RGB"),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8)),
    "fractal": lambda: Image.effect_mandelbrot((800, 600), (-2, -1.2, 1, 1.2), 60).convert("RGB"),
    "table": table,
    **{f"decoy {seed}": lambda seed=seed: Image.fromarray(draw_decoy(Style(Dice(seed)))) for seed in range(4)},
}


@pytest.mark.parametrize("name", NOT_PLANS)
def test_a_picture_with_no_plan_says_so(recogniser, name):
    with pytest.raises(NoPlanFound, match="No floor plan"):
        recogniser.recognise_page(NOT_PLANS[name]())
