import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from ml.plan.document import Opening, Plan, Room
from tests.plans import box_floor, floor_of
from webapp.exports import FORMATS, download

AWKWARD = ['<b>&"', "=1+1", "../x", "two\nv 9 9 9", "back\\", "null\0 #1", "寝室", "é" * 400, " ", ".."]


def named(text):
    return Plan(floors=[box_floor(rooms=[Room(id="r1", anchor=(200, 150), name=text)], name=text)])


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:8]))
def test_names_stay_text_in_every_format(text):
    geojson = json.loads(download(named(text), "geojson", text).content)
    assert geojson["features"][0]["properties"]["name"] == text

    svg = ElementTree.fromstring(download(named(text), "svg", text).content)
    assert {element.tag.split("}")[1] for element in svg.iter()} == {"svg", "title", "rect", "g", "path", "text"}
    assert " ".join(text.replace("\0", "").split()) in "".join(svg.itertext())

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
    content = b"".join(FORMATS[kind].files(Plan(floors=floors), "empty").values())
    assert content
    assert b"nan" not in content


@pytest.mark.parametrize("kind", FORMATS)
def test_an_opening_past_the_end_of_its_wall_is_left_out(kind):
    stray = Opening(id="o1", wall="w1", kind="window", offset=900, width=80)
    with_it, without = (FORMATS[kind].files(Plan(floors=[box_floor(openings=o)]), "a") for o in ([stray], []))
    assert with_it == without
