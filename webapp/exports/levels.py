"""What the drawings and the schedule show of each floor, in centimetres."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.areas import Totals, totals
from ml.plan.document import Floor, Opening, Plan, Point, Room, Symbol
from ml.plan.geometry import GRID, FloorGeometry, box_outline
from ml.plan.opening_drawings import OpeningPart, opening_shapes
from ml.plan.room_styles import ROOM_STYLES
from ml.plan.transform import at_scale
from webapp.exports.figures import Figures
from webapp.exports.fonts import text_width
from webapp.exports.names import floor_name, plain
from webapp.exports.options import Options

RAILING_THICKNESS = 5
LOOSE_FURNITURE = {"bed", "single_bed", "desk", "sofa", "armchair", "coffee_table", "dining_table", "car", "plant"}


@dataclass(frozen=True)
class DrawnOpening:
    opening: Opening
    parts: list[tuple[OpeningPart, LineString | Polygon]]
    reach: BaseGeometry  # all that it covers, a door's swing included


class Level:
    def __init__(self, floor: Floor, index: int, is_alone: bool, options: Options) -> None:
        self.number = index + 1
        self.name = floor_name(floor, index)
        self.title = plain(floor.name) if is_alone else self.name
        self.figures = Figures(options.units, floor.scale.source == "estimated")
        self.floor = at_scale(floor, 0.01)
        self.geometry = FloorGeometry(self.floor)
        self.symbols: list[Symbol] = [
            symbol for symbol in self.floor.symbols if options.furniture or symbol.type not in LOOSE_FURNITURE
        ]
        # What was recognised is evidence for the scale, and no part of the drawing.
        self.texts = [
            label.model_copy(update={"text": text, "width": text_width(text) * label.depth})
            for label in self.floor.labels
            if label.origin != "recognised" and (text := plain(label.text))
        ]
        self.dimensions = [
            line for line in self.floor.dimensions if line.origin != "recognised" and line.start != line.end
        ]

    @cached_property
    def totals(self) -> Totals:
        return totals(self.geometry)

    @cached_property
    def has_inferred(self) -> bool:
        parts = (*self.floor.rooms, *self.floor.walls, *self.floor.openings, *self.symbols)
        return any(part.origin == "inferred" for part in parts)

    def is_rough(self, start: Point, end: Point) -> bool:
        """Whether a length is a guess: by the scale, or since it runs through an inferred room."""
        line, rooms = LineString([start, end]), self.geometry.rooms
        inferred = (shape.outline for shape in rooms if shape.room.origin == "inferred")
        return self.figures.is_estimated or any(line.intersection(outline).length > 1 for outline in inferred)

    @cached_property
    def openings(self) -> list[DrawnOpening]:
        return [
            DrawnOpening(opening, parts, shapely.geometrycollections([shape for _, shape in parts]).convex_hull)
            for opening in self.floor.openings
            if (parts := list(opening_shapes(opening, self.geometry)))
        ]

    @cached_property
    def walls(self) -> tuple[BaseGeometry, BaseGeometry]:
        """The known walls and the inferred ones, each as one shape with its openings cut out."""
        geometry = self.geometry
        walls = geometry.solid.difference(shapely.union_all([geometry.gap(drawn.opening) for drawn in self.openings]))
        known = [body for wall, body in geometry.bodies.items() if geometry.walls[wall].origin != "inferred"]
        if len(known) == len(geometry.bodies):
            return walls, Polygon()
        cover = shapely.union_all(shapely.buffer(np.array(known, dtype=object), 10 * GRID, join_style="mitre"))
        return walls.intersection(cover).buffer(0), walls.difference(cover)

    def lines(self, kind: str, is_inferred: bool) -> BaseGeometry:
        """The centre lines of the dividers or the railings."""
        walls = [wall for wall in self.floor.walls if wall.kind == kind and (wall.origin == "inferred") == is_inferred]
        return shapely.line_merge(shapely.MultiLineString([self.geometry.centre_lines[wall.id] for wall in walls]))

    def railings(self, is_inferred: bool) -> BaseGeometry:
        return self.lines("railing", is_inferred).buffer(RAILING_THICKNESS / 2, cap_style="flat", join_style="mitre")

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        shapes: list[BaseGeometry] = [shapely.box(*self.geometry.bounds)] if self.floor.walls else []
        shapes += [drawn.reach for drawn in self.openings]
        shapes += map(box_outline, [*self.symbols, *self.texts])
        shapes += [LineString([line.start, line.end]) for line in self.dimensions]
        x0, y0, x1, y1 = shapely.total_bounds(shapes).tolist() if shapes else (0, 0, 0, 0)
        return x0, y0, x1, y1

    @cached_property
    def grain(self) -> float:
        """The direction that most walls are square to, in degrees clockwise."""
        chords = [complex(*line.coords[-1]) - complex(*line.coords[0]) for line in self.geometry.centre_lines.values()]
        turns = [round(math.remainder(math.degrees(cmath.phase(chord)), 90)) + 45 for chord in chords]
        return float(np.bincount(turns, np.abs(chords)).argmax()) - 45 if chords else 0


def levels_of(plan: Plan, options: Options) -> list[Level]:
    return [Level(floor, index, len(plan.floors) == 1, options) for index, floor in enumerate(plan.floors)]


def room_name(room: Room) -> str:
    return plain(room.name) or ROOM_STYLES[room.type].name
