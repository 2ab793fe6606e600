import pytest

from ml.plan.document import Dimension, Plan
from tests.plans import box_floor
from webapp.exports import download


@pytest.mark.parametrize(("origin", "marks"), [("user", (0, 0)), ("inferred", (1, 3))])
def test_a_length_over_what_is_inferred_is_marked_as_a_guess(origin, marks):
    floor = box_floor(dimensions=[Dimension(id="m", start=(20, 50), end=(143, 50))])
    for element in (*floor.rooms, *floor.walls):
        element.origin = origin
    svg, dxf = (download(Plan(floors=[floor]), kind, "plan").content.decode() for kind in ("svg", "dxf"))
    assert "1.23 m" in svg and (svg.count("≈ 1.23 m"), dxf.count("≈ <>")) == marks
