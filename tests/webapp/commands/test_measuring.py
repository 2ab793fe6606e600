"""`evaluate` and `benchmark recognition`."""

import json
import re
import shutil

import pytest
from django.core.management import CommandError, call_command

from webapp.projects.sample import SAMPLE_PLAN


def test_evaluate_scores_each_plan_and_shows_the_worst_first(tmp_path):
    plans, out = tmp_path / "plans", tmp_path / "out"
    call_command("recognize", SAMPLE_PLAN, out=plans, verbosity=0)
    shutil.copy(SAMPLE_PLAN, plans)
    shutil.copy(plans / "sample-plan.geojson", plans / "the <b>#1.geojson")
    (plans / "the <b>#1.png").write_bytes(b"not a picture")
    call_command("evaluate", plans, out=out)
    figures = json.loads((out / "figures.json").read_text())
    assert (figures["plans"]["sample-plan"]["rooms"], figures["plans"]["the <b>#1"]["rooms"]) == (100, 0)
    assert {"mIoU", "fwIoU", "room AP75", "inclined"} <= figures["sets"]["all"].keys()
    page = (out / "index.html").read_text()
    assert "<b>#1" not in page
    assert page.index("the &lt;b&gt;#1") < page.index("sample-plan")
    assert (out / "overlays" / "sample-plan.jpg").exists()


def test_evaluate_names_a_folder_with_no_labels(tmp_path):
    with pytest.raises(CommandError, match="No picture in"):
        call_command("evaluate", tmp_path, out=tmp_path / "out")


def test_benchmark_reports_times_and_a_worker_fits_in_its_memory(capsys):
    call_command("benchmark", "recognition", SAMPLE_PLAN)
    report = capsys.readouterr().out
    assert re.search(r"Median([ |]+\d+\.\d\d){3}", report)
    assert 0.2 < float(re.search(r"([\d.]+) GB", report)[1]) < 1.5
