import shapely

from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.rooms import label_point, with_rooms
from tests.plans import floor_of, ring


def test_each_face_gets_a_room():
    outside = ring([(0, 0), (100, 0), (1000, 0), (1000, 300), (100, 300), (0, 300)])
    floor = with_rooms(floor_of([*outside, WallLine((100, 0), (100, 300), 10)]))
    assert sorted(round(shape.room.anchor[0]) for shape in FloorGeometry(floor).rooms) == [50, 550]


def test_a_label_stays_inside_a_room_whose_centre_is_outside():
    horseshoe = shapely.box(0, 0, 500, 500).difference(shapely.box(100, 0, 400, 400))
    assert horseshoe.buffer(-45).contains(shapely.Point(label_point(horseshoe)))
    assert label_point(shapely.box(0, 0, 600, 200)) == (300, 100)
