"""The whole recognition, with the shipped weights."""

import math

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from scipy.spatial.transform import Rotation
from shapely import affinity, box, transform
from shapely.geometry import shape

from ml.evaluation.drawings import overlap
from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.plan.geometry import FloorGeometry, box_outline
from ml.plan.transform import transformed
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.pipeline import Recogniser
from ml.recognition.stages import STAGES, NoPlanFound
from ml.synthesis.dice import Dice
from ml.synthesis.drawing.decoys import draw_decoy
from ml.synthesis.drawing.style import Style
from tests.pictures import saved
from webapp.projects.sample import SAMPLE_PLAN

SAMPLE_METRES_PER_PIXEL = 1 / 85
SAMPLE_ROOMS = [
    ("BALCONY", "balcony"),
    ("BATHROOM", "bathroom"),
    ("BEDROOM", "bedroom"),
    ("BEDROOM", "bedroom"),
    ("HALL", "corridor"),
    ("KITCHEN", "kitchen"),
    ("LIVING ROOM", "living_room"),
]


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser.load()


@pytest.fixture(scope="module")
def sample():
    return Image.open(SAMPLE_PLAN).convert("RGB")


@pytest.fixture(scope="module")
def floor(recogniser, sample):
    (found,) = recogniser.recognise_page(sample)
    return found


def outlines(*floors):
    """In the page's pixels."""
    placed = [transformed(floor, floor.source.transform) for floor in floors]
    return [room.outline for floor in placed for room in FloorGeometry(floor).rooms]


def assert_same_rooms(found, wanted):
    assert len(found) == len(wanted)
    for room in wanted:
        assert max(overlap(room, other) for other in found) > 0.9


def test_the_sample_comes_out_as_it_was_drawn(floor):
    assert len(floor.rooms) == 7
    assert sum(opening.door_type == "entrance" for opening in floor.openings) == 1
    assert any(wall.kind == "railing" for wall in floor.walls)
    assert sum(len(outline.simplify(0.01).exterior.coords) == 5 for outline in outlines(floor)) >= 4


def test_rooms_are_named_and_typed(floor):
    assert sorted((room.name, room.type) for room in floor.rooms) == SAMPLE_ROOMS


def test_the_scale_is_read_from_the_room_sizes(floor):
    assert floor.scale.source == "room_sizes"
    assert floor.scale.metres_per_unit == pytest.approx(SAMPLE_METRES_PER_PIXEL, rel=0.01)


def test_with_the_text_rubbed_out_the_scale_is_near_and_never_passes_as_measured(recogniser, sample, floor):
    bare = sample.copy()
    for label in floor.labels:
        ImageDraw.Draw(bare).polygon(box_outline(label).exterior.coords, "white")
    (found,) = recogniser.recognise_page(bare)
    assert found.scale.source == "estimated"
    assert found.scale.metres_per_unit == pytest.approx(SAMPLE_METRES_PER_PIXEL, rel=0.1)
    assert sorted(room.type for room in found.rooms) == sorted(use for _, use in SAMPLE_ROOMS)


@pytest.mark.parametrize(
    ("kind", "bounds", "angle"),
    [
        ("bed", (1036, 109, 1174, 280), 0),
        ("bed", (666, 653, 812, 824), 180),
        ("sofa", (457, 577, 534, 773), 90),
        ("bathtub", (698, 109, 891, 173), None),
        ("toilet", (833, 278, 891, 315), 90),
        ("cooker", (165, 112, 217, 156), None),
    ],
)
def test_furniture_is_found_facing_into_its_room(floor, kind, bounds, angle):
    wanted = box(*bounds)
    (symbol,) = (s for s in floor.symbols if s.type == kind and box_outline(s).intersects(wanted))
    assert overlap(box_outline(symbol), wanted) > 0.5
    assert angle is None or math.remainder(symbol.angle - angle, 360) == pytest.approx(0, abs=2)


def test_two_plans_on_a_sheet_become_floors_named_from_their_captions(recogniser, sample):
    sheet = Image.new("RGB", (2 * sample.width, sample.height + 60), "white")
    for column, caption in enumerate(("First Floor", "Ground Floor")):
        sheet.paste(sample, (column * sample.width, 0))
        ImageDraw.Draw(sheet).text((column * sample.width + 550, 940), caption, "black", ImageFont.load_default(36))
    floors = recogniser.recognise_page(sheet)
    assert [(floor.name, len(floor.rooms)) for floor in floors] == [("Ground Floor", 7), ("First Floor", 7)]


def test_a_slanted_photograph_is_flattened_and_its_geojson_lies_on_the_photograph(recogniser, sample, floor):
    lens = np.array([[1400, 0, 800], [0, 1400, 600], [0, 0, 1]])
    pose = np.column_stack([*Rotation.from_rotvec([0.35, -0.2, 0.1]).as_matrix().T[:2], [0, 0, 1500]])
    view = lens @ pose @ [[1, 0, -sample.width / 2], [0, 1, -sample.height / 2], [0, 0, 1]]
    pixels = cv2.warpPerspective(np.asarray(sample), view, (1600, 1200), borderValue=(90, 70, 50))
    lit = Image.fromarray((pixels * np.linspace(0.7, 0.95, 1600)[:, None]).astype(np.uint8))
    ((image, stated, photo),) = plan_pages(saved(lit, "JPEG"))
    (found,) = recogniser.recognise_page(image, 0, None, stated, photo)
    assert found.scale.source == "room_sizes"
    areas = [sorted(room.area * f.scale.metres_per_unit**2 for room in outlines(f)) for f in (found, floor)]
    assert areas[0] == pytest.approx(areas[1], rel=0.05)
    features = to_geojson(Plan(floors=[found]))["features"]
    wanted = [
        transform(room, lambda points: cv2.perspectiveTransform(points[None], view)[0]) for room in outlines(floor)
    ]
    assert_same_rooms([shape(f["geometry"]) for f in features if f["properties"]["kind"] == "room"], wanted)


def test_the_front_door_swings_in_from_its_left_jamb(floor):
    (door,) = (opening for opening in floor.openings if opening.door_type == "entrance")
    (start, _), (end, _) = FloorGeometry(floor).jambs(door).coords
    assert (door.hinge, door.swing) == (("start", "right") if start < end else ("end", "left"))


def test_stages_are_reported_in_order(recogniser, sample):
    stages = []
    (found,) = recogniser.recognise_page(sample, 2, stages.append)
    assert stages == list(STAGES[1:])
    assert (found.source.page, found.source.width, found.source.height) == (2, *sample.size)


@pytest.mark.parametrize("degrees", [7, 90])
def test_a_turned_page_gives_the_same_rooms_turned(recogniser, sample, floor, degrees):
    turned = sample.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    shift = (np.subtract(turned.size, sample.size) / 2).tolist()
    centre = (sample.width / 2, sample.height / 2)
    wanted = [affinity.translate(affinity.rotate(room, -degrees, centre), *shift) for room in outlines(floor)]
    (found,) = recogniser.recognise_page(turned)
    assert_same_rooms(outlines(found), wanted)
    assert sorted((room.name, room.type) for room in found.rooms) == SAMPLE_ROOMS
    a, _, c, *_ = found.source.transform
    assert math.degrees(math.atan2(-c, a)) == pytest.approx(degrees, abs=0.3), "the floor itself stands upright"


def test_a_small_plan_on_a_large_sheet_is_found(recogniser, sample, floor):
    sheet = Image.new("RGB", (4200, 3400), "white")
    sheet.paste(sample, (2500, 300))
    wanted = [affinity.translate(room, 2500, 300) for room in outlines(floor)]
    assert_same_rooms(outlines(*recogniser.recognise_page(sheet)), wanted)


@pytest.mark.parametrize("change", [ImageOps.invert, lambda image: image.point(lambda level: 190 + level // 5)])
def test_dark_and_faint_copies_give_the_same_rooms(recogniser, sample, floor, change):
    assert_same_rooms(outlines(*recogniser.recognise_page(change(sample))), outlines(floor))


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
