"""Reads the PDF back with poppler."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from ml.plan.document import Plan
from tests.plans import box_floor, house, two_storeys
from tests.webapp.exports.readers import named, pdf_text, poppler
from webapp.exports import download
from webapp.exports.options import Options

PIXELS_PER_MILLIMETRE = 5


def pdf_of(plan, **options):
    return download(plan, "pdf", "plan", Options(**options)).content


def printed_walls(pdf, page):
    """The wall's ink, cropped, at a known number of pixels to a millimetre of paper."""
    ppm = poppler("pdftoppm", pdf, "-r", str(25.4 * PIXELS_PER_MILLIMETRE), "-f", str(page), "-l", str(page), "-")
    pixels = np.asarray(Image.open(io.BytesIO(ppm)), int)
    thick = ndimage.binary_opening(abs(pixels - (0x2B, 0x31, 0x38)).max(axis=2) < 40, np.ones((5, 5)))
    pieces, _ = ndimage.label(thick)
    thick &= np.bincount(pieces.ravel())[pieces] > 400  # not the letters or the scale bar
    return thick[ndimage.find_objects(thick.astype(int))[0]]


@pytest.mark.parametrize(
    ("options", "paper", "statement"),
    [
        ({}, "A4", r"Scale 1:(\d+) on A4"),
        ({"paper": "letter", "units": "imperial"}, "letter", r"= 1' \(1:(\d+)\) on Letter"),
    ],
)
def test_a_ruler_on_the_paper_agrees_with_the_stated_scale(options, paper, statement):
    plan = two_storeys()
    plan.floors[1].scale.source = "manual"
    pdf = pdf_of(plan, **options)
    assert re.search(rf"Pages: +2\n.*\({paper}\)", poppler("pdfinfo", pdf, "-").decode(), re.DOTALL)
    first, second = map(int, re.findall(statement, pdf_text(pdf)))
    assert first == second < 100
    metre = 1000 / first * PIXELS_PER_MILLIMETRE
    assert printed_walls(pdf, 2).shape == pytest.approx((4.2 * metre, 6.2 * metre), abs=2)
    walls = printed_walls(pdf, 1)
    assert walls.shape[0] == pytest.approx(7.2 * metre, abs=2)
    assert walls[-3, -3] and not walls[3, -3], "the slant is at the top right"


def test_an_estimated_floor_claims_no_scale():
    measured, estimated, _ = pdf_text(pdf_of(two_storeys())).split("\f")
    assert "Scale 1:" in measured and "inferred" in measured
    assert "Not to scale" in estimated and "Estimated scale" in estimated and "1:" not in estimated


def test_east_asian_names_are_text_in_an_embedded_font():
    pdf = pdf_of(named("主卧室"))
    assert "主卧室" in pdf_text(pdf)
    assert re.search(r"NotoSansCJKsc.* yes yes yes", poppler("pdffonts", pdf, "-").decode())


@pytest.mark.parametrize(
    "floor", [box_floor(90_000, 3_000), box_floor(100, 80), house()], ids=["vast", "tiny", "house"]
)
def test_any_plan_fits_one_page_with_the_longest_texts(floor):
    pdf = pdf_of(Plan(floors=[floor]), address="寝" * 200, disclaimer="寝" * 600, units="both", north=0)
    assert pdf_text(pdf).count("\f") == pdf_text(pdf).count("Scale 1:") == 1
