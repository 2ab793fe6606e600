"""What the structure network's outputs mean."""

from enum import IntEnum
from typing import get_args

from ml.plan.document import RoomType


class Structure(IntEnum):
    OUTSIDE = 0
    ROOM = 1
    WALL = 2
    DOOR = 3
    WINDOW = 4
    DOORWAY = 5
    RAILING = 6


OPENINGS = (Structure.DOOR, Structure.WINDOW, Structure.DOORWAY)
ROOM_TYPES: tuple[RoomType, ...] = get_args(RoomType)
# Heat maps: the end points of doors and doorways, then of windows.
END_POINT_MAPS = 2
STRUCTURE_STRIDE = 2
TYPE_STRIDE = 8
ZOOM_STRIDE = 16
INPUT_MULTIPLE = 32
# The network is trained around this scale, and plans are resized to it.
WORKING_METRES_PER_PIXEL = 0.027
