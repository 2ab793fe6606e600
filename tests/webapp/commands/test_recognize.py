"""With the shipped weights."""

from importlib.resources import files

import pytest
import shapely
from django.core.management import CommandError, call_command
from PIL import Image

from ml.plan.geojson import read_geojson
from ml.plan.geometry import FloorGeometry
from tests.pictures import VARIANTS, saved

SAMPLE = Image.open(files("webapp.projects.sample") / "sample-plan.png").convert("L").convert("RGB")
BLANK = Image.new("RGB", SAMPLE.size, "white")
# test_pages.py shows that every variant decodes to the same picture; these take the most different paths to it.
SAVED_AS = ("png", "turned jpeg", "heic", "rgba", "clear palette", "16-bit png", "cmyk jpeg")


def recognise(folder, inputs):
    for name, data in inputs.items():
        (folder / name).write_bytes(data)
    call_command("recognize", *(folder / name for name in inputs), "--out", folder / "out")


def rooms_in(path):
    """As shares of the page, since a PDF is rendered at its own size."""
    (floor,) = read_geojson(path.read_bytes()).floors
    size = (floor.source.width, floor.source.height)
    return [shapely.transform(room.outline, lambda points: points / size) for room in FloorGeometry(floor).rooms]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    inputs = {f"{name}.dat": VARIANTS[name](SAMPLE) for name in SAVED_AS}
    recognise(folder, inputs | {"pdf.dat": saved(SAMPLE, "PDF", quality=97)})
    return folder / "out"


@pytest.mark.parametrize("variant", [*SAVED_AS[1:], "pdf"])
def test_every_kind_of_file_gives_the_plan_of_a_clean_png(results, variant):
    expected, found = rooms_in(results / "png.geojson"), rooms_in(results / f"{variant}.geojson")
    assert len(found) == len(expected) > 3
    for room in expected:
        assert max(room.intersection(other).area / room.union(other).area for other in found) > 0.85


def test_each_page_gets_a_file_and_blank_pages_are_named(tmp_path, capsys):
    book = saved(SAMPLE, "TIFF", save_all=True, append_images=[BLANK, SAMPLE])
    recognise(tmp_path, {"house.tif": book, "house-3.png": saved(SAMPLE, "PNG")})
    pages = {path.name: read_geojson(path.read_bytes()).floors[0].source.page for path in (tmp_path / "out").iterdir()}
    assert pages == {"house.geojson": 0, "house-3 (2).geojson": 2, "house-3.geojson": 0}
    assert "house.tif: Page 2 was skipped" in capsys.readouterr().err


def test_goes_on_past_bad_files_and_names_them(tmp_path, capsys):
    good = saved(SAMPLE, "PNG")
    with pytest.raises(CommandError, match="3 of 4 files failed"):
        recognise(tmp_path, {"empty.png": b"", "cut.png": good[:999], "blank.png": saved(BLANK, "PNG"), "ok.png": good})
    errors = capsys.readouterr().err
    assert "empty.png: This file is empty" in errors
    assert "cut.png: This PNG file is truncated" in errors
    assert "blank.png: No floor plan was found" in errors
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["ok.geojson"]
