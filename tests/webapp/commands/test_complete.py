import io
import json
import re

import pytest
from django.core.management import CommandError, call_command

from ml.plan.document import Plan
from ml.plan.geojson import read_geojson, to_geojson
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home
from tests.partials import partial_geojson


def complete(tmp_path, data, *options):
    (tmp_path / "flat.geojson").write_text(json.dumps(data))
    warnings = io.StringIO()
    call_command("complete", tmp_path / "flat.geojson", "--out", tmp_path / "out", *options, stderr=warnings)
    return read_geojson((tmp_path / "out/flat.geojson").read_bytes()).floors[0], warnings.getvalue()


def test_the_best_answer_has_the_name_of_its_input(tmp_path):
    floor, warnings = complete(tmp_path, partial_geojson(), "--alternatives", 2, "--format", "geojson,svg")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "flat.geojson",
        "flat.svg",
        "flat-2.geojson",
        "flat-2.svg",
    }
    assert [room.origin for room in floor.rooms[:3]] == ["user", "user", "inferred"]
    assert not warnings


@pytest.mark.parametrize(("options", "is_tidied"), [([], True), (["--no-tidy"], False)])
def test_tidying_is_announced_and_can_be_refused(tmp_path, options, is_tidied):
    _, warnings = complete(tmp_path, partial_geojson([(6, -9), (-6, 9)]), *options)
    assert ("slid together" in warnings) == is_tidied


def test_a_whole_plan_comes_back_unchanged_and_says_so(tmp_path):
    data = json.loads(json.dumps(to_geojson(Plan(floors=[liveable_home(Dice(0)).floor]))))
    floor, warnings = complete(tmp_path, data)
    assert floor == read_geojson(json.dumps(data).encode()).floors[0]
    assert "complete already" in warnings


def test_a_bad_hint_is_named(tmp_path):
    with pytest.raises(CommandError, match="--square-metres"):
        complete(tmp_path, partial_geojson(), "--square-metres", -4)


def test_evaluate_scores_against_the_whole_home(tmp_path):
    """The truth is the completion itself, with one room retyped and everything moved."""
    complete(tmp_path, partial_geojson())
    truth = json.loads((tmp_path / "out/flat.geojson").read_text())
    rooms = [f for f in truth["features"] if f["properties"]["kind"] == "room" and f["properties"]["inferred"]]
    rooms[0]["properties"]["type"] = "garage"

    def figures(*options):
        (tmp_path / "out/flat.geojson").write_text(json.dumps(truth))
        arguments = ["--completion", "--truth", tmp_path / "out", "--out", tmp_path / "report", *options]
        call_command("evaluate", tmp_path, *arguments)
        return json.loads((tmp_path / "report/figures.json").read_text())["sets"]["all"]

    share = pytest.approx(100 * (len(rooms) - 1) / len(rooms), abs=0.1)
    assert [figures()[name] for name in ("rooms70", "room_P", "room_R", "footprint", "valid")] == [share] * 3 + [
        100
    ] * 2
    assert 50 < figures("--off", "refinement")["footprint"] < 100
    for room in rooms:
        room["geometry"]["coordinates"] = [[[x + 24, y + 24] for x, y in room["geometry"]["coordinates"][0]]]
    aligned = figures("--align")
    assert aligned["rooms70"] < aligned["room_F1"] == share


def test_benchmark_times_both_counts(tmp_path):
    (tmp_path / "flat.geojson").write_text(json.dumps(partial_geojson()))
    call_command("benchmark", "completion", tmp_path / "flat.geojson", stdout=(table := io.StringIO()))
    assert re.search(
        r"best answer([ |]+[1-9][\d,]*){3}[ |\n]+Three alternatives([ |]+[1-9][\d,]*){3}", table.getvalue()
    )
