"""What the editor keeps of a completion, between one and the next."""

from ml.plan.document import Plan, RejectedRoom
from ml.plan.geojson import from_geojson, to_geojson
from ml.plan.transform import transformed
from tests.plans import house

TRIANGLE = [(0, 0), (100, 0), (0, 50)]


def test_the_boundary_and_the_rejected_rooms_move_with_their_floor():
    floor = house().model_copy(
        update={"boundary": TRIANGLE, "rejected": [RejectedRoom(type="study", outline=TRIANGLE)]}
    )
    moved = transformed(floor, (0, -2, 2, 0, 10, 0))
    assert moved.boundary == moved.rejected[0].outline == [(10, 0), (10, 200), (-90, 0)]
    assert floor.rejected[0].outline == TRIANGLE


def test_a_proposed_room_comes_back_from_geojson_inferred_and_kept():
    floor = house()
    floor.rooms[2].is_proposed = True
    room = from_geojson(to_geojson(Plan(floors=[floor]))).floors[0].rooms[2]
    assert (room.origin, room.is_proposed) == ("inferred", False)
