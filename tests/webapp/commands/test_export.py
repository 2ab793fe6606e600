import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from ml.plan.document import Plan
from ml.plan.geojson import read_geojson, to_geojson
from tests.plans import box_floor, two_storeys

MANAGE = Path(__file__).parents[3] / "manage.py"


def plan_file(path, name=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(to_geojson(Plan(floors=[box_floor(name=name)]))))
    return path


def floor_names(folder):
    return {path.name: read_geojson(path.read_bytes()).floors[0].name for path in folder.iterdir()}


def test_goes_on_past_bad_files_and_leaves_the_data_folder_alone(tmp_path):
    plan_file(tmp_path / "good.geojson")
    (tmp_path / "bad.geojson").write_text("{")
    command = [sys.executable, MANAGE, "export", "bad.geojson", "gone.geojson", "good.geojson", "--out", "out"]
    environment = os.environ | {"FLOORSMITH_DATA": str(tmp_path / "data")}
    result = subprocess.run(
        [*command, "--format", "svg,OBJ"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "bad.geojson: This is not valid JSON" in result.stderr
    assert "gone.geojson: No such file" in result.stderr
    assert "2 of 3 files failed" in result.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["good.mtl", "good.obj", "good.svg"]
    assert not (tmp_path / "data").exists()


def test_inputs_with_one_stem_keep_their_own_results_on_every_run(tmp_path):
    inputs = [plan_file(tmp_path / "a" / "flat.geojson", "A"), plan_file(tmp_path / "b" / "Flat.geojson", "B")]
    for _ in range(2):
        call_command("export", *inputs, "--out", tmp_path / "out", "--format", "geojson")
    assert floor_names(tmp_path / "out") == {"flat.geojson": "A", "Flat (2).geojson": "B"}


def test_an_input_is_never_overwritten(tmp_path):
    source = plan_file(tmp_path / "in" / "flat.geojson")
    before = source.read_bytes()
    (tmp_path / "link").symlink_to(tmp_path / "in")
    call_command("export", source, "--out", tmp_path / "link", "--format", "geojson")
    assert source.read_bytes() == before
    assert (tmp_path / "in" / "flat (2).geojson").exists()


@pytest.mark.parametrize(
    ("out", "kind", "message"),
    [("out", "svg,dwg", "no format 'dwg'"), ("flat.geojson", "svg", "Cannot make the folder")],
)
def test_bad_options_are_explained(tmp_path, out, kind, message):
    with pytest.raises(CommandError, match=message):
        call_command("export", plan_file(tmp_path / "flat.geojson"), "--out", tmp_path / out, "--format", kind)


def test_it_takes_the_options_of_the_api(tmp_path):
    source, logo = tmp_path / "flat.geojson", tmp_path / "logo.gif"
    source.write_text(json.dumps(to_geojson(two_storeys())))
    Image.new("RGB", (60, 20), "red").save(logo)
    options = ["--floor", "2", "--units", "imperial", "--address", "../Quay St", "--logo", logo, "--pixels", "500"]
    call_command("export", source, "--out", tmp_path / "out", "--format", "svg,png", "--no-labels", *options)
    assert max(Image.open(tmp_path / "out" / "_Quay St - Attic.png").size) == 500
    svg = (tmp_path / "out" / "_Quay St - Attic.svg").read_text()
    assert "237 sq ft" in svg and "<image" in svg and " × " not in svg

    for wrong, message in (
        (["--pixels", "9"], "--pixels: .* 256"),
        (["--logo", source], "--logo"),
        (["--floor", "3"], "1 of 1"),
    ):
        with pytest.raises(CommandError, match=message):
            call_command("export", source, "--out", tmp_path / "out", "--format", "svg", *wrong)


@pytest.mark.parametrize("kind", ["png", "jpg", "pdf"])
def test_the_scan_beside_a_plan_is_kept_and_an_earlier_result_is_replaced(tmp_path, kind):
    scan = tmp_path / f"flat.{kind}"
    Image.new("RGB", (60, 20)).save(scan)
    before = scan.read_bytes()
    for _ in range(2):
        call_command(
            "export", plan_file(tmp_path / "flat.geojson"), "--out", tmp_path, "--format", kind, "--pixels=256"
        )
    assert scan.read_bytes() == before
    assert {path.stem for path in tmp_path.glob(f"*.{kind}")} == {"flat", "flat (2)"}
