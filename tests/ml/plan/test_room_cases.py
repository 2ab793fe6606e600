"""The editor's geometry is held to the same file, in frontend/src/plan/geometry/faces.test.ts."""

import json
from pathlib import Path

import pytest

from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.rooms import with_rooms
from tests.plans import floor_of

CASES = json.loads((Path(__file__).parents[2] / "room_cases.json").read_text())["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_shared_cases(case):
    lines = [
        WallLine((x0, y0), (x1, y1), thickness, "solid" if thickness else "divider", *bulge)
        for x0, y0, x1, y1, thickness, *bulge in case["walls"]
    ]
    areas = sorted(shape.outline.area for shape in FloorGeometry(with_rooms(floor_of(lines))).rooms)
    assert areas == pytest.approx(case["areas"], rel=1e-4)
