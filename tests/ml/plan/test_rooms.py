import shapely

from ml.plan.document import Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.rooms import label_point, with_rooms
from tests.plans import box_floor, floor_of, ring

CLOSET = Room(id="closet", anchor=(50, 150), type="closet", name="Coats")
BEDROOM = Room(id="bedroom", anchor=(550, 150), type="bedroom", name="Main")


def parted_at(x, rooms):
    outside = ring([(0, 0), (x, 0), (1000, 0), (1000, 300), (x, 300), (0, 300)])
    return floor_of([*outside, WallLine((x, 0), (x, 300), 10)], rooms=rooms)


def left_to_right(floor):
    shapes = sorted(FloorGeometry(floor).rooms, key=lambda shape: shape.outline.centroid.x)
    return [(shape.room.id, shape.room.name, shape.room.type) for shape in shapes]


def test_rooms_follow_a_wall_that_is_dragged_past_their_anchors():
    before = parted_at(100, [CLOSET, BEDROOM])
    after = with_rooms(parted_at(900, before.rooms), before)
    assert left_to_right(after) == [("closet", "Coats", "closet"), ("bedroom", "Main", "bedroom")]


def test_the_larger_part_of_a_split_room_keeps_it():
    before = box_floor(1000, 300, rooms=[CLOSET])
    after = with_rooms(parted_at(100, before.rooms), before)
    assert left_to_right(after) == [("r1", "", "other"), ("closet", "Coats", "closet")]


def test_the_larger_of_two_joined_rooms_stays():
    before = parted_at(100, [CLOSET, BEDROOM])
    assert with_rooms(box_floor(1000, 300, rooms=before.rooms), before).rooms == [BEDROOM]


def test_a_room_that_is_opened_to_the_outside_goes():
    before = box_floor()
    assert with_rooms(before.model_copy(update={"walls": before.walls[1:]}), before).rooms == []


def test_an_empty_face_gets_a_room_and_the_others_are_untouched():
    floor = with_rooms(parted_at(100, [BEDROOM]))
    assert left_to_right(floor) == [("r1", "", "other"), ("bedroom", "Main", "bedroom")]
    assert with_rooms(floor, floor) == floor


def test_a_label_stays_inside_a_room_whose_centre_is_outside():
    horseshoe = shapely.box(0, 0, 500, 500).difference(shapely.box(100, 0, 400, 400))
    assert horseshoe.buffer(-45).contains(shapely.Point(label_point(horseshoe)))
    assert label_point(shapely.box(0, 0, 600, 200)) == (300, 100)
