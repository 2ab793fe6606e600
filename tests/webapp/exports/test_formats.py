import io
import json
import re
import zipfile
from xml.etree import ElementTree

import pytest

from ml.plan.document import Opening, Plan
from tests.plans import box_floor, floor_of, two_storeys
from tests.webapp.exports.readers import audited, named, pdf_text, svg_texts, table
from webapp.exports import FORMATS, download
from webapp.exports.options import Brand, ExportError, Options

AWKWARD = ['<b>&"', "=1+1", "../x", "two\nv 9 9 9", "back\\", "null\0 #1", "寝室", "é" * 400, " ", ".."]
AWKWARD += ['#panic("x")', "\t@SUM(1),;", "-50%%c ^J \\U+0041"]
SVG_TAGS = {"svg", "title", "style", "defs", "rect", "g", "path", "text"}


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:8]))
def test_names_stay_text_in_every_format(text):
    geojson = json.loads(download(named(text), "geojson", text).content)
    assert geojson["features"][0]["properties"]["name"] == text

    options = Options(address=text[:200], disclaimer=text, brand=Brand(contact=text[:150]))
    svg, pdf, dxf, csv = (download(named(text), kind, text, options).content for kind in ("svg", "pdf", "dxf", "csv"))
    shown = " ".join(text.replace("\0", "").split())
    assert {element.tag.split("}")[1] for element in ElementTree.fromstring(svg).iter()} <= SVG_TAGS
    assert shown[:20] in "".join(svg_texts(svg))
    assert shown[:20] in pdf_text(pdf)
    assert shown[:20] in "".join(e.plain_text() for e in audited(dxf).modelspace().query("TEXT")).replace("\u2060", "")
    assert table(csv)[0]["Name"] == ("'" if shown.startswith(("=", "@", "-")) else "") + (shown or "Room")

    archive = zipfile.ZipFile(io.BytesIO(download(named(text), "obj", text).content))
    model, library = archive.namelist()
    lines = archive.read(model).decode().splitlines()
    assert f"mtllib {library}" in lines
    assert [len(line.split()) for line in lines if line.startswith("o ")] == [2, 2]
    assert "v 9 9 9" not in lines
    assert not any(line.endswith("\\") for line in lines)


@pytest.mark.parametrize(
    ("stem", "kind", "filename", "media_type"),
    [
        ("12 High St.", "svg", "12 High St.svg", "image/svg+xml"),
        ('../a\r\n"b"', "geojson", "_a _b_.geojson", "application/geo+json"),
        ("..", "obj", "plan-obj.zip", "application/zip"),
        ("é" * 400, "svg", "é" * 75 + ".svg", "image/svg+xml"),
    ],
    ids=range(4),
)
def test_downloads_have_safe_names(stem, kind, filename, media_type):
    result = download(named(""), kind, stem)
    assert (result.filename, result.media_type) == (filename, media_type)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("floors", [[], [floor_of([])]], ids=["no floors", "no walls"])
def test_an_empty_plan_exports(kind, floors):
    content = b"".join(FORMATS[kind].files(Plan(floors=floors), "empty", Options(pixels=256)).values())
    assert content
    assert kind in ("png", "jpg", "pdf") or not re.search(rb"[ ,\n\"ML]nan", content)


@pytest.mark.parametrize("kind", ["svg", "glb", "obj", "geojson"])
def test_an_opening_past_the_end_of_its_wall_is_left_out(kind):
    stray = Opening(id="o1", wall="w1", kind="window", offset=900, width=80)
    with_it, without = (FORMATS[kind].files(Plan(floors=[box_floor(openings=o)]), "a") for o in ([stray], []))
    assert with_it == without


@pytest.mark.parametrize("kind", FORMATS)
def test_one_floor_is_named_after_the_address_and_itself(kind):
    plan = two_storeys()
    first = download(plan, kind, "project", Options(floor=1, address="4/2 Quay St", pixels=256))
    assert first.filename.startswith("4_2 Quay St - Floor 1")
    assert b"Attic" not in first.content
    with pytest.raises(ExportError, match="no floor 3"):
        download(plan, kind, "project", Options(floor=3))
