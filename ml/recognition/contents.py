"""Pairs each room with what is printed and drawn in it."""

from dataclasses import dataclass, field

import shapely
from shapely import Polygon

from ml.plan.document import Opening, Room, RoomType, Symbol, Wall
from ml.plan.geometry import FloorGeometry
from ml.recognition.pages import TextLine


@dataclass(frozen=True)
class Name:
    text: str
    types: tuple[RoomType, ...]
    lines: tuple[TextLine, ...]

    @property
    def place(self) -> complex:
        return sum(line.centre for line in self.lines) / len(self.lines)


@dataclass
class Space:
    room: Room
    face: Polygon
    outline: Polygon
    name: Name | None = None
    lines: list[TextLine] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)

    @property
    def ways_in(self) -> int:
        return sum(opening.kind == "door" for opening in self.openings) + any(w.kind == "divider" for w in self.walls)


def fill_spaces(geometry: FloorGeometry, lines: list[TextLine]) -> list[Space]:
    floor = geometry.floor
    spaces = [Space(shape.room, shape.face, shape.outline) for shape in geometry.rooms]
    index = shapely.STRtree([space.face for space in spaces])
    for line in lines:
        for found in index.query(shapely.Point(line.centre.real, line.centre.imag), "within"):
            spaces[found].lines.append(line)
    for symbol in floor.symbols:
        for found in index.query(shapely.Point(symbol.centre), "within"):
            spaces[found].symbols.append(symbol)
    beside = {
        wall: index.query(line.interpolate(0.5, normalized=True), "dwithin", 0.01)
        for wall, line in geometry.centre_lines.items()
    }
    for wall in floor.walls:
        for found in beside[wall.id]:
            spaces[found].walls.append(wall)
    for opening in floor.openings:
        for found in beside[opening.wall]:
            spaces[found].openings.append(opening)
    return spaces
