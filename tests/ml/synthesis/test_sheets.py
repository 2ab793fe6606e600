import json

import cv2
import numpy as np
import pytest
import shapely
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from shapely.geometry import shape

from ml.plan.document import Floor, Plan
from ml.plan.geojson import to_geojson
from ml.synthesis import damage
from ml.synthesis.dice import Dice
from ml.synthesis.drawing.style import Style
from ml.synthesis.layouts.homes import make_home
from ml.synthesis.layouts.walls import Construction
from ml.synthesis.sheets import draw_sheet, make_sheet
from tests.plans import house

BUILT = Construction(0.3, 0.1, 0.1, has_furniture=True, has_fixtures=True, has_fitted_units=False)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers())
def test_a_home_is_a_valid_floor_whose_openings_fit_their_walls(seed):
    home = make_home(Dice(seed), BUILT)
    Floor.model_validate(home.floor.model_dump())
    assert home.rooms
    for opening in home.floor.openings:
        assert opening.width / 2 <= opening.offset <= home.centre_lines[opening.wall].length - opening.width / 2


def test_homes_vary_as_real_ones_do():
    floors = [make_home(Dice(seed), BUILT).floor for seed in range(40)]
    assert {"corridor", "closet", "balcony", "stairs", "bathroom"} <= {room.type for f in floors for room in f.rooms}
    assert {"solid", "load_bearing", "railing", "divider"} == {wall.kind for f in floors for wall in f.walls}
    assert {"swing", "double", "sliding", "folding"} <= {door.leaf for f in floors for door in f.openings}
    assert any(wall.bulge for f in floors for wall in f.walls)


def test_a_seed_decides_its_sheet():
    first, again, other = (make_sheet(seed) for seed in ("a", "a", "b"))
    assert np.array_equal(first.image, again.image)
    assert first.labels == again.labels != other.labels


@pytest.mark.parametrize("seed", range(4))
def test_the_wall_labels_lie_on_the_ink(seed):
    style = Style(Dice(seed))
    style.ink, style.paper, style.party_fill = (0, 0, 0), (255, 255, 255), None
    style.outer_fill = style.inner_fill = "solid"
    image, plan = draw_sheet(style, [make_home(style.dice, BUILT)], 50)
    features = [(f["properties"]["kind"], shape(f["geometry"])) for f in to_geojson(plan)["features"]]
    gaps = [line.buffer(20, cap_style="flat") for kind, line in features if kind in ("door", "window")]
    walls = shapely.union_all([body for kind, body in features if kind == "wall"]).difference(shapely.union_all(gaps))
    rows, columns = np.indices(image.shape[:2]) + 0.5
    assert (image[shapely.contains_xy(walls.buffer(-0.7), columns, rows)] < 60).mean() > 0.97


def test_labels_follow_a_tilted_page():
    page = np.full((300, 400, 3), 255, np.uint8)
    page[58:62, 298:302] = (255, 0, 0)
    tilts = [damage.tilt(Dice(seed), page, is_scan=True) for seed in range(30)]
    assert any(image.shape != page.shape for image, _ in tilts)
    for image, homography in tilts:
        rows, columns = np.nonzero(image[..., 0].astype(int) - image[..., 1] > 128)
        expected = cv2.perspectiveTransform(np.array([[[300.0, 60.0]]]), homography)[0, 0]
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(tuple(expected), abs=0.5)


def test_a_given_layout_keeps_its_rooms(tmp_path):
    layout = tmp_path / "house.geojson"
    layout.write_text(json.dumps(to_geojson(Plan(floors=[house()]))))
    drawn = make_home(Dice(1), BUILT, layout)
    assert sorted(room.room.type for room in drawn.rooms) == sorted(room.type for room in house().rooms)


def test_synthesize_writes_labelled_sheets_and_a_contact_sheet(tmp_path):
    call_command("synthesize", "--out", tmp_path, "--count", 6, "--jobs", 1)
    images = sorted(tmp_path.glob("*.jpg"))
    labels = [json.loads(image.with_suffix(".geojson").read_text()) for image in images]
    assert len(images) == 6
    assert labels[0]["image"] == list(Image.open(images[0]).size)
    kinds = {feature["properties"]["kind"] for sheet in labels for feature in sheet["features"]}
    assert {"room", "wall", "door", "window", "symbol", "text", "dimension"} <= kinds
    assert np.asarray(Image.open(tmp_path / "contact-sheet.png")).std() > 10
