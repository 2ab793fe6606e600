import re

import cv2
import numpy as np
import pytest
from PIL import Image

from ml.plan.document import Plan, Symbol
from tests.pictures import saved
from tests.plans import box_floor, house, two_storeys
from tests.webapp.exports.readers import named, svg_texts
from webapp.exports import download
from webapp.exports.fonts import east_asian_family
from webapp.exports.options import Brand, Options


def picture(plan, kind="png", **options):
    """As OpenCV reads it, in RGB."""
    content = download(plan, kind, "plan", Options(**options)).content
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB).astype(int)


def has(pixels, colour):
    return (abs(pixels - colour).max(axis=2) < 6).sum() > 50


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_picture_has_a_portals_size_and_is_not_mirrored(kind):
    pixels = picture(two_storeys(), kind)
    assert max(pixels.shape) == 2048
    bedroom, balcony = (
        np.argwhere(abs(pixels - colour).max(axis=2) < 3).mean(axis=0) for colour in [(217, 217, 242), (210, 232, 201)]
    )
    assert (balcony > bedroom + 300).all(), "below it and to its right"


def test_the_themes_differ_as_they_say():
    plain, colour, textured = (
        picture(Plan(floors=[box_floor()]), theme=theme, bare=True, labels=False, pixels=600)
        for theme in ("black_and_white", "colour", "textured")
    )
    assert np.ptp(plain, axis=2).max() == 0
    assert colour[150:300, 150:450].std(axis=(0, 1)).max() == 0
    assert textured[150:300, 150:450].std(axis=(0, 1)).min() > 2


def test_east_asian_names_have_letters_of_their_own():
    """A missing letter would be the same box whatever the name."""
    names = ["寝室", "洋間", "卧厅", "臥廳", "거실", "トイ"]
    assert len({picture(named(name), bare=True, pixels=400).tobytes() for name in names}) == len(names)


@pytest.mark.parametrize(
    ("text", "region"), [("和室トイレ", "JP"), ("卧室客厅", "SC"), ("臥室陽臺櫥", "TC"), ("거실", "KR")]
)
def test_each_language_gets_its_own_letter_shapes(text, region):
    assert east_asian_family(text).endswith(region)


def test_the_logo_and_the_brand_colour_are_drawn():
    logo = saved(Image.new("RGB", (90, 30), (0, 200, 0)), "PNG")
    branded = picture(Plan(floors=[house()]), brand=Brand(logo, "#c80078"), address="A", pixels=800)
    assert has(branded, (0, 200, 0)) and has(branded, (200, 0, 120))


def test_without_furniture_the_fixtures_stay():
    symbols = [
        Symbol(id=kind, type=kind, centre=(100, 100), width=60, depth=60) for kind in ("sofa", "toilet", "north")
    ]
    svg = download(Plan(floors=[box_floor(symbols=symbols)]), "svg", "a", Options(furniture=False, north=90)).content
    assert [svg.count(f'class="{kind}"'.encode()) for kind in ("sofa", "toilet", "north")] == [0, 1, 1]


def test_a_bare_drawing_keeps_its_warnings():
    options = Options(bare=True, address="Mill Lane", brand=Brand(contact="Harbour"))
    text = " ".join(svg_texts(download(two_storeys(), "svg", "plan", options).content))
    assert "Estimated scale" in text and "Inferred" in text
    assert "Mill Lane" not in text and "Harbour" not in text


def test_emphasis_enlarges_the_labels():
    def name_size(emphasis):
        svg = download(named("Den"), "svg", "plan", Options(bare=True, emphasis=emphasis)).content
        return float(re.search(rb'font-size="([\d.]+)"[^>]*>Den<', svg)[1])

    assert name_size(2) == 2 * name_size(1)
