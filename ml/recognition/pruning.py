"""Removes the rooms and symbols that the network saw, but that the text and the doors speak against."""

import shapely

from ml.plan.document import Floor, RoomType, Symbol
from ml.plan.geometry import box_outline
from ml.plan.wall_edits import remove_walls
from ml.recognition.contents import Space
from ml.recognition.pages import TextLine

LARGEST_SHAFT_METRES = 4.0  # square
SURE_ROOM = 0.85
SURE_TEXT, MOST_LETTERED = 0.8, 0.4
# A room rarely has two of these, so a second one must be surer.
ONE_A_ROOM, SURE_SECOND = {"toilet", "bathtub", "cooker"}, 0.85
WET: set[RoomType] = {"bathroom", "washroom", "toilet"}
OUT_OF_PLACE: dict[str, set[RoomType]] = {
    "cooker": {*WET, "balcony", "closet", "garage"},
    "toilet": {"balcony", "closet", "kitchen", "dining_room"},
    "bathtub": {"balcony", "closet", "kitchen", "dining_room"},
    "bed": {*WET, "balcony", "closet", "kitchen", "garage"},
    "sofa": {*WET, "closet"},
}


def prune_rooms(floor: Floor, spaces: list[Space]) -> list[Space]:
    """Returns the spaces that stay. A shaft keeps its walls, but what only outlined a room goes with it."""
    kept = [space for space in spaces if not _is_void(space, floor.scale.metres_per_unit)] or spaces
    floor.rooms = [space.room for space in kept]
    gone = {wall.id for space in spaces for wall in space.walls if not wall.has_body}
    remove_walls(floor, gone - {wall.id for space in kept for wall in space.walls})
    return kept


def _is_void(space: Space, metres_per_unit: float) -> bool:
    is_shaft = not space.ways_in and space.outline.area * metres_per_unit**2 < LARGEST_SHAFT_METRES
    is_in_use = space.room.name or any(symbol.type == "toilet" for symbol in space.symbols)
    return not is_in_use and (is_shaft or (space.room.confidence or 1) < SURE_ROOM)


def prune_symbols(floor: Floor, spaces: list[Space]) -> None:
    """A room's type is evidence here only where its name gave it, since symbols type the others."""
    for space in spaces:
        kept: list[Symbol] = []
        for symbol in sorted(space.symbols, key=lambda symbol: -(symbol.confidence or 1)):
            is_second = symbol.type in ONE_A_ROOM and any(other.type == symbol.type for other in kept)
            is_odd = is_second or (space.name and space.room.type in OUT_OF_PLACE.get(symbol.type, ()))
            if (symbol.confidence or 1) > SURE_SECOND or not (is_odd or _is_lettering(symbol, space.lines)):
                kept.append(symbol)
        space.symbols = kept
    names = {symbol.id for space in spaces for symbol in space.symbols}
    floor.symbols = [symbol for symbol in floor.symbols if symbol.id in names]


def _is_lettering(symbol: Symbol, lines: list[TextLine]) -> bool:
    """Burners and bowls are themselves read as noughts."""
    box = box_outline(symbol)
    words = [line.outline for line in lines if line.confidence > SURE_TEXT and line.text.strip("0Oo8DQC○口 ")]
    return bool(box.intersection(shapely.union_all(words)).area > MOST_LETTERED * box.area)
