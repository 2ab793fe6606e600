"""What the structure network's outputs mean."""

from enum import IntEnum
from typing import get_args

from ml.plan.document import DoorLeaf, RoomType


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
LEAVES: tuple[DoorLeaf, ...] = get_args(DoorLeaf)
# Class 0 of the symbol head is bare floor; these follow it.
SYMBOL_TYPES = (
    "counter", "bed", "sofa", "armchair", "dining_table", "coffee_table", "desk", "car", "stairs", "bathtub", "shower",
    "toilet", "basin", "cooker",
)  # fmt: skip
# Each cell in a symbol tells its box: the way to its centre (2, metres), the log of its area's root, its elongation
# as a vector at twice its angle (2), and the way that it faces (2). A box that is alike both ways still has one answer.
BOX_MAPS = 7
# Heat maps: the end points of doors and doorways, then of windows.
END_POINT_MAPS = 2
STRUCTURE_STRIDE = 2
TYPE_STRIDE = SYMBOL_STRIDE = 8
ZOOM_STRIDE = 16
INPUT_MULTIPLE = 32
# The network is trained around this scale, and plans are resized to it.
WORKING_METRES_PER_PIXEL = 0.027
