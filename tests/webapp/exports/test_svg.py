"""Reads the SVG back with Chromium, which knows the true size of each letter."""

import io
import shutil
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import sync_playwright

from ml.plan.document import Opening, Plan, Room
from ml.plan.materials import MATERIALS
from ml.plan.room_styles import ROOM_STYLES
from tests.plans import box_floor, house, two_storeys
from webapp.exports import download
from webapp.exports.svg.markup import INK

GLASS = MATERIALS["glass"].drawn

BOX = "element => { const box = element.getBoundingClientRect(); return [box.left, box.top, box.right, box.bottom] }"
ON_SCREEN = "(floor, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(floor.getCTM()); return [at.x, at.y] }"


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    path = tmp_path_factory.mktemp("svg") / "plan.svg"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1400, "height": 1400})

        def show(*floors):
            path.write_bytes(download(Plan(floors=list(floors)), "svg", "plan").content)
            page.goto(path.as_uri())
            return page

        yield show
        browser.close()


def on_screen(page, x, y):
    return page.locator("#floor-1").evaluate(ON_SCREEN, [x, y])


def test_the_picture_shows_the_house_unmirrored(show):
    page = show(house())
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    expected = {
        (820, 20): INK,  # the slant
        (960, 20): "#fff",  # the corner that it cuts off
        (-7, 707): INK,  # a mitred corner
        (-50, 225): ROOM_STYLES["bedroom"].colour,
        (-85, 225): GLASS,
        (500, 5): ROOM_STYLES["living_room"].colour,  # the front doorway
        (860, 520): "#fff",  # inside the column
        (450, 660): ROOM_STYLES["kitchen"].colour,
        (950, 820): ROOM_STYLES["balcony"].colour,
    }
    found = {place: picture.getpixel(on_screen(page, *place)) for place in expected}
    assert found == {place: ImageColor.getrgb(colour) for place, colour in expected.items()}


def test_floors_and_the_scale_bar_share_one_scale(show):
    page = show(*two_storeys().floors)
    metre = page.locator("#scale-bar rect").first.evaluate(BOX)
    walls = [element.evaluate(BOX) for element in page.locator(".walls path").all()]
    assert [(right - left) / (metre[2] - metre[0]) for left, _, right, _ in walls] == pytest.approx([11.1, 6.2], 0.02)
    assert walls[0][2] < walls[1][0]


@pytest.mark.parametrize("size", [(400, 300), (90, 300), (300, 60), (80, 80)])
@pytest.mark.parametrize(
    "name", ["Bedroom", "WWW MMM WWW", "Walk-in wardrobe and dressing room", "寝室兼書斎", "x" * 99]
)
def test_labels_stay_inside_their_rooms(show, size, name):
    page = show(box_floor(*size, rooms=[Room(id="r1", anchor=(size[0] / 2, size[1] / 2), name=name)]))
    left, top, right, bottom = page.locator(".labels > g").evaluate(BOX)
    (x0, y0), (x1, y1) = on_screen(page, 5, 5), on_screen(page, size[0] - 5, size[1] - 5)
    assert x0 <= left < right <= x1
    assert y0 <= top < bottom <= y1


@pytest.mark.parametrize(
    ("known", "reach"),
    [
        ({}, (-2, 2)),
        ({"leaf": "swing", "hinge": "start"}, (-2, 2)),
        ({"leaf": "swing", "swing": "right"}, (-2, 2)),
        ({"hinge": "start", "swing": "right"}, (5, 85)),
        ({"hinge": "end", "swing": "left"}, (-85, -5)),
        ({"leaf": "double", "swing": "right"}, (5, 45)),
        ({"leaf": "folding", "swing": "right"}, (0, 21)),
        ({"leaf": "sliding"}, (-4, 4)),
    ],
)
def test_a_door_swings_only_the_way_that_is_known(show, known, reach):
    page = show(box_floor(openings=[Opening(id="d", wall="w1", kind="door", offset=200, width=80, **known)]))
    box = page.locator(".door").evaluate("door => [door.getBBox().y, door.getBBox().y + door.getBBox().height]")
    assert box == pytest.approx(reach, abs=0.1)


@pytest.mark.parametrize(("source", "area"), [("estimated", "≈ 11.3 m²"), ("room_sizes", "11.3 m²")])
def test_an_estimated_scale_is_marked(source, area):
    svg = ElementTree.fromstring(download(Plan(floors=[box_floor(scale_source=source)]), "svg", "plan").content)
    texts = [element.text for element in svg.iterfind(".//{*}text")]
    assert area in texts
    assert any("Estimated scale" in text for text in texts) == (source == "estimated")
