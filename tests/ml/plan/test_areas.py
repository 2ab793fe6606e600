from dataclasses import astuple

import pytest
import shapely
from hypothesis import given, settings

from ml.plan.areas import Totals, room_size, totals
from ml.plan.document import Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.transform import transformed
from tests.plans import floor_of, house, ring, similarities


def two_rooms(**second):
    """8 m by 4 m between the centre lines of 20 cm walls, with a 10 cm partition 3 m along."""
    outside = ring([(0, 0), (300, 0), (800, 0), (800, 400), (300, 400), (0, 400)], 20)
    rooms = [Room(id="a", anchor=(150, 200)), Room(id="b", anchor=(500, 200), **second)]
    return floor_of([*outside, WallLine((300, 0), (300, 400), 10)], rooms=rooms)


def test_gross_areas_add_the_partition_and_then_the_outer_walls():
    expected = Totals(net=7.7 * 3.8, gross_internal=7.8 * 3.8, gross_external=8.2 * 4.2)
    assert astuple(totals(FloorGeometry(two_rooms()))) == pytest.approx(astuple(expected), 1e-4)


@pytest.mark.parametrize(
    ("second", "total"),
    [
        ({"type": "garage"}, "garages"),
        ({"type": "balcony"}, "balconies"),
        ({"type": "garage", "origin": "inferred"}, "inferred"),
    ],
)
def test_what_stands_apart_is_in_no_other_total(second, total):
    expected = Totals(net=2.85 * 3.8, gross_internal=2.85 * 3.8, gross_external=3.15 * 4.2, **{total: 4.85 * 3.8})
    assert astuple(totals(FloorGeometry(two_rooms(**second)))) == pytest.approx(astuple(expected), 1e-3)


@pytest.mark.parametrize(("side", "left_out"), [(80, 0), (200, 2.1**2)], ids=["column", "courtyard"])
def test_a_column_is_gross_area_and_a_courtyard_is_not(side, left_out):
    hole = ring([(100, 100), (100 + side, 100), (100 + side, 100 + side), (100, 100 + side)])
    floor = floor_of([*ring([(0, 0), (500, 0), (500, 400), (0, 400)]), *hole], rooms=[Room(id="a", anchor=(50, 50))])
    assert totals(FloorGeometry(floor)).gross_internal == pytest.approx(4.9 * 3.9 - left_out, 1e-4)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(similarities)
def test_totals_do_not_depend_on_how_the_plan_lies(matrix):
    moved, still = (astuple(totals(FloorGeometry(floor))) for floor in (transformed(house(), matrix), house()))
    assert moved == pytest.approx(still, 1e-3)


def test_a_rooms_size_follows_its_walls():
    turned = room_size(shapely.affinity.rotate(shapely.box(0, 0, 4, 3), 20))
    assert astuple(turned) == pytest.approx((4, 3, True))
    assert astuple(room_size(shapely.box(0, 0, 4, 3) - shapely.box(1, 1, 5, 5))) == pytest.approx((4, 3, False))
