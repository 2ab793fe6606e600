"""Names, types, dividers, doubts and floors, from known walls and known text. Units are centimetres."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.plan.document import Floor, Opening, Room, Source, Symbol
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.recognition.annotate import annotate
from ml.recognition.classes import ROOM_TYPES
from ml.recognition.pages import TextLine
from ml.recognition.steps import Steps
from ml.recognition.storeys import split_storeys
from tests.plans import floor_of, ring

PAGE = np.full((900, 2400, 3), 255, np.uint8)


def text(words, x, y):
    return TextLine(words, complex(x, y), 11 * len(words), 20)


def annotated(walls, anchors, lines, guess=0.01, **layers):
    rooms = [Room(id=f"r{number}", anchor=anchor) for number, anchor in enumerate(anchors, 1)]
    sheet = floor_of(walls, guess, "estimated", rooms=rooms, **layers)
    no_view = np.full(len(ROOM_TYPES), 1 / len(ROOM_TYPES), np.float32)
    geometry = annotate(sheet, PAGE, lines, 1, lambda outline: no_view, Steps())
    Floor.model_validate(sheet.model_dump())
    return geometry


def box(left, width, depth, thickness=10):
    return ring([(left, 0), (left + width, 0), (left + width, depth), (left, depth)], thickness)


def three_rooms(lines, **options):
    """4 by 3, 3 by 3 and 5 by 3 metres inside."""
    tops = [(x, 0) for x in (0, 410, 720, 1230)]
    walls = ring([*tops, *((x, 310) for x, _ in reversed(tops))]) + [WallLine((x, 0), (x, 310), 10) for x in (410, 720)]
    return annotated(walls, [(200, 50), (560, 50), (970, 50)], lines, **options).floor


def test_rooms_keep_their_printed_names():
    floor = three_rooms([text("Master", 200, 140), text("Bedroom", 200, 162), text("Cuisine 9 m²", 560, 150)])
    assert [(room.name, room.type) for room in floor.rooms[:2]] == [
        ("Master Bedroom", "bedroom"),
        ("Cuisine", "kitchen"),
    ]
    assert floor.rooms[2].name == ""


def test_a_room_with_no_name_is_typed_by_what_stands_in_it():
    kinds = {"bed": 200, "bathtub": 500, "toilet": 620, "sofa": 970}
    symbols = [Symbol(id=kind, type=kind, centre=(x, 150), width=90, depth=90) for kind, x in kinds.items()]
    assert [room.type for room in three_rooms([], symbols=symbols).rooms] == ["bedroom", "bathroom", "living_room"]


def test_printed_sizes_set_the_scale_and_one_that_contradicts_the_drawing_is_flagged():
    sizes = [text("4.00m x 3.00m", 200, 150), text("9'10 x 9'10", 560, 150), text("6.20m x 3.00m", 970, 150)]
    floor = three_rooms(sizes, guess=0.012)
    assert (floor.scale.source, floor.scale.metres_per_unit) == ("room_sizes", pytest.approx(0.01, rel=0.005))
    assert [doubt.element for doubt in floor.doubts if doubt.kind == "size_conflict"] == ["r3"]
    used = {label.text for label in floor.labels for m in floor.scale.evidence if m.is_used and m.label == label.id}
    assert {"4.00m x 3.00m", "9'10 x 9'10"} <= used


def test_with_no_sizes_the_scale_stays_an_estimate_and_is_the_first_doubt():
    floor = three_rooms([text("Bedroom 2", 200, 150), text("2024", 560, 150)], guess=0.012)
    assert (floor.scale.source, floor.scale.metres_per_unit) == ("estimated", 0.012)
    assert floor.doubts[0].kind == "estimated_scale"


def test_a_room_with_no_door_is_a_doubt():
    door = Opening(id="o1", wall="w9", kind="door", door_type="standard", offset=150, width=80)
    assert [doubt.element for doubt in three_rooms([], openings=[door]).doubts if doubt.kind == "no_door"] == ["r3"]


def test_thick_walls_bear_loads():
    walls = [*box(0, 400, 300, thickness=30), WallLine((100, 100), (300, 100), 10)]
    kinds = [wall.kind for wall in annotated(walls, [(200, 200)], []).floor.walls]
    assert kinds == ["load_bearing"] * 4 + ["solid"]


def test_an_open_plan_is_divided_at_its_narrowest():
    walls = ring([(0, 0), (900, 0), (900, 260), (550, 260), (550, 600), (0, 600)])
    geometry = annotated(walls, [(100, 100)], [text("Lounge", 250, 330), text("Kitchen", 740, 130)])
    (divider,) = (wall for wall in geometry.floor.walls if wall.kind == "divider")
    assert geometry.centre_lines[divider.id].bounds == pytest.approx((550, 0, 550, 260))
    assert {room.name: room.type for room in geometry.floor.rooms} == {"Lounge": "living_room", "Kitchen": "kitchen"}


def test_a_zone_gets_its_printed_area():
    tops = [(0, 0), (300, 0), (600, 0), (900, 0)]
    walls = ring([*tops, (900, 400), (0, 400)])
    for area, x in ((11, 300), (22, 600)):
        lines = [text("Kitchen", 150, 200), text(f"{area} m²", 150, 225), text("Lounge", 750, 200)]
        geometry = annotated(walls, [(20, 20)], lines)
        (divider,) = (wall for wall in geometry.floor.walls if wall.kind == "divider")
        assert geometry.centre_lines[divider.id].bounds == pytest.approx((x, 0, x, 400))


def test_a_small_space_with_no_door_is_a_shaft_unless_it_is_named():
    walls = box(0, 400, 300) + box(500, 100, 100) + box(700, 100, 100)
    floor = annotated(walls, [(200, 150), (550, 50), (750, 50)], [text("Store", 750, 50)]).floor
    assert [room.id for room in floor.rooms] == ["r1", "r3"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(40, 860), st.integers(40, 560)), min_size=2, max_size=4))
def test_dividing_loses_no_floor_and_moves_no_window(places):
    window = Opening(id="o1", wall="w1", kind="window", offset=600, width=200)
    names = [text(name, *place) for name, place in zip(("Lounge", "Kitchen", "Dining", "Hall"), places, strict=False)]
    geometry = annotated(box(0, 900, 600), [(20, 20)], names, openings=[window])
    assert len(geometry.rooms) == len(geometry.floor.rooms)
    assert sum(shape.outline.area for shape in geometry.rooms) == pytest.approx(890 * 590)
    assert geometry.jambs(window).bounds == pytest.approx((500, 0, 700, 0))


def test_a_sheet_parts_into_captioned_floors_and_a_shed_stays_with_its_floor():
    lines = [text("First Floor", 300, 560), text("Ground Floor", 1300, 560), text("Bedroom", 300, 250)]
    walls = box(0, 600, 500) + box(1000, 600, 500) + box(1800, 300, 250)
    geometry = annotated(walls, [(300, 100), (1300, 100), (1900, 100)], lines)
    ground, first = split_storeys(geometry, lines, 1, Source(width=2400, height=900))
    assert [(floor.name, len(FloorGeometry(floor).rooms)) for floor in (ground, first)] == [
        ("Ground Floor", 2),
        ("First Floor", 1),
    ]
    assert first.rooms[0].name == "Bedroom"
