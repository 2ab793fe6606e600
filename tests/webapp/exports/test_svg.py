"""Reads the SVG back with Chromium, which knows the true size of each letter."""

import io
import itertools
import shutil

import pytest
import shapely
from PIL import Image, ImageColor
from playwright.sync_api import expect, sync_playwright

from ml.plan.document import Dimension, Label, Opening, Plan, Room, Symbol
from ml.plan.materials import MATERIALS
from ml.plan.room_styles import ROOM_STYLES
from tests.plans import box_floor, house, two_storeys
from tests.webapp.exports.readers import svg_texts
from webapp.commands.benchmarks.plans import furnished_plan
from webapp.exports import download
from webapp.exports.options import Brand, Options

INK, GLASS = MATERIALS["wall"].drawn, MATERIALS["glass"].drawn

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

        def show(*floors, **options):
            path.write_bytes(download(Plan(floors=list(floors)), "svg", "plan", Options(**options)).content)
            page.goto(path.as_uri())
            page.evaluate("document.fonts.ready")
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
    expect(page.locator("#scale-bar text").nth(1)).to_have_text("1")
    metre = page.locator("#scale-bar rect").first.evaluate(BOX)
    walls = [element.evaluate(BOX) for element in page.locator(".walls path:not(.inferred)").all()]
    assert [(right - left) / (metre[2] - metre[0]) for left, _, right, _ in walls] == pytest.approx([11.1, 6.2], 0.02)
    assert walls[0][2] < walls[1][0]


@pytest.mark.parametrize("size", [(400, 300), (90, 300), (300, 60), (80, 80)])
@pytest.mark.parametrize(
    "name", ["Bedroom", "WWW MMM WWW", "Walk-in wardrobe and dressing room", "寝室兼書斎", "寝室 Master 12", "x" * 99]
)
def test_labels_stay_inside_their_rooms(show, size, name):
    page = show(box_floor(*size, rooms=[Room(id="r1", anchor=(size[0] / 2, size[1] / 2), name=name)]))
    left, top, right, bottom = page.locator(".labels > g").evaluate(BOX)
    (x0, y0), (x1, y1) = on_screen(page, 5, 5), on_screen(page, size[0] - 5, size[1] - 5)
    assert x0 <= left < right <= x1
    assert y0 <= top < bottom <= y1
    assert name[:2] in page.locator(".labels").text_content() + page.locator(".captions").text_content()


@pytest.mark.parametrize("units", ["metric", "both"])
def test_no_two_texts_touch_and_none_leaves_the_sheet(show, units):
    crowded = furnished_plan(3, 2).floors[0]
    crowded.labels = [Label(id="t", text="A note in the way", centre=(190, 170), width=150, depth=20)]
    crowded.dimensions = [Dimension(id="m", start=(620, 175), end=(1050, 175))]
    brand = Brand(contact="Harbour Estates, " * 8)
    page = show(crowded, house("estimated"), units=units, address="Flat 4, Mill Lane, " * 10, brand=brand, north=45)
    found = page.locator("text").evaluate_all(f"texts => texts.map({BOX})")
    # Chromium's boxes include the font's leading, which lines may share.
    boxes = [shapely.affinity.scale(shapely.box(*box), 1, 0.7) for box in found]
    assert len(boxes) > 45
    assert not any(first.intersects(second) for first, second in itertools.combinations(boxes, 2))
    assert all(map(shapely.box(*page.locator("svg").evaluate(BOX)).contains, boxes))


def test_a_label_steps_aside_for_furniture_and_else_has_a_backing(show):
    bed = Symbol(id="s", type="bed", centre=(200, 150), width=120, depth=200)
    page = show(box_floor(symbols=[bed]))
    label, furniture = (shapely.box(*page.locator(part).evaluate(BOX)) for part in (".labels > g", ".bed"))
    assert label.disjoint(furniture)
    expect(page.locator(".labels rect")).to_have_count(0)
    page = show(box_floor(symbols=[bed.model_copy(update={"width": 380, "depth": 280})]))
    expect(page.locator(".labels rect")).to_have_count(1)


def test_it_brings_its_own_fonts(show):
    page = show(box_floor(rooms=[Room(id="r1", anchor=(200, 150), name="主卧室")]))
    fonts = page.evaluate("[...document.fonts].filter(font => font.status == 'loaded').map(font => font.family)")
    assert {font.strip('"') for font in fonts} == {"Source Sans Pro", "Noto Sans CJK SC"}


def test_every_opening_is_drawn_on_a_named_layer(show):
    page = show(*two_storeys().floors)
    assert [page.locator(f"#floor-1-openings .{kind}").count() for kind in ("door", "window")] == [4, 2]
    assert page.locator("#floor-2").get_attribute("inkscape:label") == "Attic"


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
    texts = svg_texts(download(Plan(floors=[box_floor(scale_source=source)]), "svg", "plan").content)
    assert area in texts
    assert any("Estimated scale" in text for text in texts) == (source == "estimated")


def test_both_units_and_the_totals_rules_are_printed():
    text = "\n".join(svg_texts(download(Plan(floors=[house()]), "svg", "plan", Options(units="both")).content))
    for figure in ("1.95 × 2.40 m\n", "6' 5\" × 7' 10\"\n", "5.85 × 6.80 m max", "Net room area 56.4 m² / 608 sq ft"):
        assert figure in text
    assert "Not included: balconies 5.6 m² / 60 sq ft · inferred rooms 9.0 m² / 97 sq ft" in text


@pytest.mark.parametrize("options", [{}, {"bare": True, "labels": False}, {"theme": "textured"}])
def test_what_is_inferred_looks_it(show, options):
    floor = house()
    floor.walls[7].origin = floor.openings[2].origin = "inferred"
    page = show(floor, **options)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("L")
    assert picture.getpixel(on_screen(page, 0, 600)) > 150 > 80 > picture.getpixel(on_screen(page, 1000, 400))
    darkest, lightest = picture.crop((*on_screen(page, 30, 640), *on_screen(page, 100, 680))).getextrema()
    assert lightest - darkest > 25, "hatching"
    expect(page.locator(".door.inferred")).to_have_count(1)
