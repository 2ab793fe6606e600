import pytest

from ml.plan.document import Floor, Opening, Room
from ml.plan.geometry import FloorGeometry, box_outline
from ml.plan.graph import WallLine
from ml.recognition.cupboards import open_recesses
from tests.plans import floor_of, ring


def bedroom(confidence):
    """In working pixels, with a cupboard along the whole top wall."""
    walls = [*ring([(0, 0), (80, 0), (80, 24), (80, 160), (0, 160), (0, 24)], 4), WallLine((0, 24), (80, 24), 2)]
    front = Opening(id="o1", wall="w7", kind="door", leaf="sliding", offset=40, width=74, confidence=confidence)
    rooms = [Room(id="cupboard", anchor=(40, 12)), Room(id="bedroom", anchor=(40, 90))]
    floor = floor_of(walls, rooms=rooms, openings=[front])
    open_recesses(FloorGeometry(floor))
    return Floor.model_validate(floor.model_dump())


def test_a_doubtful_front_makes_a_wardrobe_that_faces_its_room():
    floor = bedroom(confidence=0.6)
    ((room,), (wardrobe,)) = FloorGeometry(floor).rooms, floor.symbols
    assert (room.room.id, room.outline.area) == ("bedroom", pytest.approx(76 * 156, rel=0.001))
    assert box_outline(wardrobe).bounds == pytest.approx((2, 2, 78, 23), abs=0.01)
    assert wardrobe.angle == pytest.approx(0)


def test_sure_sliding_doors_keep_their_cupboard():
    assert len(bedroom(confidence=0.9).rooms) == 2
