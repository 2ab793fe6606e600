import math
import random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from ml.plan.arcs import arc_length, arc_points, bulge_through
from ml.plan.areas import net_area, room_areas
from ml.plan.document import Floor, Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.transform import apply, inverse, transformed
from ml.plan.units import format_area, format_length
from tests.plans import box_floor, floor_of, house, ring, similarities, similarity

seeded = settings(derandomize=True, deadline=None, max_examples=40)


def test_areas_are_measured_to_the_inner_faces():
    geometry = FloorGeometry(house())
    areas = room_areas(geometry)
    assert areas["r3"] == pytest.approx(3.85 * 2.35)
    assert areas["r4"] == pytest.approx(1.95 * 2.4), "a divider takes no floor"
    assert net_area(geometry) == pytest.approx(areas["r1"] + areas["r2"] + areas["r4"]), "the rest are apart"


def test_columns_and_free_standing_walls_are_holes_in_their_rooms():
    outlines = {shape.room.id: shape.outline for shape in FloorGeometry(house()).rooms}
    assert [shapely.Polygon(hole).area for hole in outlines["r1"].interiors] == [pytest.approx(120 * 10)]
    assert [shapely.Polygon(hole).area for hole in outlines["r2"].interiors] == [pytest.approx(90 * 90)]


def test_a_t_junction_needs_no_node_to_part_two_rooms():
    lines = [*ring([(0, 0), (400, 0), (400, 300), (0, 300)]), WallLine((100, 0), (100, 300), 10)]
    floor = floor_of(lines, rooms=[Room(id="a", anchor=(50, 50)), Room(id="b", anchor=(300, 50))])
    assert room_areas(FloorGeometry(floor)) == pytest.approx({"a": 0.9 * 2.9, "b": 2.9 * 2.9})


def test_a_wall_almost_along_a_divider_leaves_an_outline_that_survives_rounding():
    lines = [*ring([(0, 0), (400, 0), (400, 300), (0, 300)], 0), WallLine((200, 5.0004), (390, 5.0005), 10)]
    (room,) = FloorGeometry(floor_of(lines, rooms=[Room(id="a", anchor=(50, 50))])).rooms
    assert shapely.transform(room.outline, lambda points: points.round(3)).is_valid


def test_no_wall_is_lost_at_a_nearly_straight_joint():
    dice = random.Random(0)
    for _ in range(400):
        matrix = similarity(dice.uniform(0, 360), shift=dice.uniform(0, 900))
        a, b, c = (apply(matrix, point) for point in [(0, 0), (250, 0), (600, dice.uniform(-0.01, 0.01))])
        assert FloorGeometry(floor_of([WallLine(a, b, 10), WallLine(b, c, 10)])).solid.area == pytest.approx(6000, 1e-3)


def test_two_arcs_make_a_round_room():
    lines = [WallLine((0, 0), (400, 0), 20, bulge=1), WallLine((400, 0), (0, 0), 20, bulge=1)]
    floor = floor_of(lines, rooms=[Room(id="a", anchor=(200, 0))])
    assert room_areas(FloorGeometry(floor))["a"] == pytest.approx(math.pi * 1.9**2, rel=0.003)


def test_a_positive_bulge_bows_left_on_the_page():
    assert min(y for _, y in arc_points((0, 0), (100, 0), 0.5)) == pytest.approx(-25, abs=0.1)


@seeded
@given(st.floats(0.05, 2), st.sampled_from([1, -1]))
def test_an_arc_is_found_again_from_a_point_on_it(size, sign):
    points = arc_points((3, 4), (120, -70), sign * size)
    assert bulge_through(points[0], points[len(points) // 2], points[-1]) == pytest.approx(sign * size)
    assert shapely.LineString(points).length == pytest.approx(arc_length((3, 4), (120, -70), size), rel=1e-3)


@seeded
@given(similarities)
def test_a_box_keeps_four_square_corners_at_any_angle(matrix):
    geometry = FloorGeometry(transformed(box_floor(), matrix))
    assert len(geometry.rooms[0].outline.exterior.coords) == 5
    assert geometry.solid.area * geometry.floor.scale.metres_per_unit**2 == pytest.approx(4.1 * 3.1 - 3.9 * 2.9, 1e-3)


@seeded
@given(similarities)
def test_moving_a_floor_moves_its_openings_and_keeps_its_areas(matrix):
    before, after = FloorGeometry(house()), FloorGeometry(transformed(house(), matrix))
    assert room_areas(after) == pytest.approx(room_areas(before), rel=1e-4)
    for old, new in zip(before.floor.openings, after.floor.openings, strict=True):
        assert apply(inverse(matrix), after.jambs(new).coords[0]) == pytest.approx(before.jambs(old).coords[0])


def test_a_mirror_turns_a_door_round():
    assert transformed(house(), (-1, 0, 0, 1, 0, 0)).openings[0].swing == "left"


@pytest.mark.parametrize(
    ("layer", "change", "message"),
    [
        ("walls", {"end": "nowhere"}, "node that does not exist"),
        ("walls", {"end": "n1"}, "no length"),
        ("openings", {"wall": "nowhere"}, "wall that does not exist"),
        ("rooms", {"id": "w1"}, "share an id"),
        ("nodes", {"x": math.nan}, "finite"),
    ],
)
def test_a_broken_document_is_refused(layer, change, message):
    data = house().model_dump()
    data[layer][0] |= change
    with pytest.raises(ValidationError, match=message):
        Floor.model_validate(data)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (format_length(3.456), "3.46 m"),
        (format_length(4.8, "imperial"), "15' 9\""),
        (format_length(3.655, "imperial"), "12' 0\""),
        (format_area(12.34), "12.3 m²"),
        (format_area(100, "imperial"), "1,076 sq ft"),
    ],
)
def test_units(text, expected):
    assert text == expected
