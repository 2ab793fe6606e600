import pytest

from ml.plan.document import Plan, Room, Source
from ml.plan.transform import apply
from tests.plans import box_floor, house
from webapp.projects.drawing import draw


def test_centimetres_land_on_the_right_pixels_of_the_page():
    source = Source(width=900, height=900, transform=(0, -2, 2, 0, 700, 50))
    floor = box_floor(metres_per_unit=0.02, rooms=[Room(id="r", anchor=(100, 150))], source=source)
    (drawn,) = draw(Plan(floors=[floor])).floors
    (room,) = drawn.rooms
    assert apply(drawn.to_page, room.anchor) == pytest.approx((400, 250))
    assert room.square_metres == pytest.approx(7.8 * 5.8)
    assert room.label_space == pytest.approx((380, 580))


def test_every_kind_of_element_is_drawn():
    (drawn,) = draw(Plan(floors=[house()])).floors
    assert {shape.kind for shape in drawn.shapes} >= {"wall", "door", "window", "railing"}
    assert len(drawn.rooms) == len(house().rooms)
