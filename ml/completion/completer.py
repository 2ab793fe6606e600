"""A partial floor in, whole floors out."""

from pathlib import Path
from typing import Self

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ml.completion import fulfilling
from ml.completion.boxes import Floats, from_bounds
from ml.completion.choosing import Chooser, Shunned
from ml.completion.growing import Grown, grow
from ml.completion.guesses import WEIGHTS, Guesser
from ml.completion.hints import Hints
from ml.completion.results import Alternative, Completion, CompletionError
from ml.completion.shaping import NewRoom
from ml.completion.site import Site
from ml.completion.upright import upright
from ml.plan.document import Floor, Point
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import Matrix, apply, inverse, transformed

MOST_GIVEN_ROOMS, MOST_GIVEN_WALLS, WIDEST_METRES = 60, 600, 200
SPARE_TRIES = 2
REPEAT_SHARE = 0.15  # of its worth, for a room that an earlier alternative has
SAME_OVERLAP = 0.6
LEAST_DIFFERENCE = 0.25  # of the rooms of two alternatives


class Completer:
    def __init__(self, guesser: Guesser) -> None:
        self.guesser = guesser

    @classmethod
    def load(cls, weights: Path | None = None) -> Self:
        return cls(Guesser.load(weights or WEIGHTS))

    def complete(self, floor: Floor, hints: Hints | None = None, count: int = 1) -> Completion:
        """Up to `count` alternatives. Raises CompletionError."""
        hints = hints or Hints()
        level, matrix = upright(floor)
        site = Site(_checked(level), _shape(hints.boundary, matrix) if hints.boundary else None)
        guessed, doors = self.guesser(
            site.home, hints, site.has_known_doors, _box(site.boundary) if site.boundary else None
        )
        chooser = Chooser(guessed, doors)
        if site.has_known_doors.all() and not chooser.expects_rooms and not fulfilling.lacking(site, hints):
            return Completion(alternatives=[])
        shunned = [Shunned(room.type, _box(_shape(room.outline, matrix)), 0) for room in hints.rejected]
        found: list[Grown] = []
        for _ in range(count + SPARE_TRIES):
            grown = grow(site, hints, chooser, shunned)
            rooms = grown.rooms
            if rooms and all(_difference(rooms, other.rooms) >= LEAST_DIFFERENCE for other in found):
                found.append(grown)
            if len(found) == count or not rooms:
                break
            shunned += [Shunned(room.choice.type, room.choice.box, REPEAT_SHARE) for room in rooms]
        alternatives = [_answer(floor, transformed(whole, inverse(matrix)), hints) for whole, _ in found]
        return Completion(alternatives=sorted(alternatives, key=lambda alternative: len(alternative.unmet_hints)))


def _checked(floor: Floor) -> FloorGeometry:
    if len(floor.rooms) > MOST_GIVEN_ROOMS or len(floor.walls) > MOST_GIVEN_WALLS:
        raise CompletionError(
            f"Completion takes one home, of at most {MOST_GIVEN_ROOMS} rooms and {MOST_GIVEN_WALLS} walls."
        )
    if not (geometry := FloorGeometry(floor)).rooms:
        raise CompletionError("Draw at least one closed room first, with its doors.")
    if np.ptp(shapely.get_coordinates(list(geometry.centre_lines.values())), axis=0).max() > WIDEST_METRES:
        raise CompletionError(f"This plan is over {WIDEST_METRES} m across. Check its scale.")
    return geometry


def _shape(points: list[Point], matrix: Matrix) -> BaseGeometry:
    shape = shapely.make_valid(shapely.Polygon([apply(matrix, point) for point in points]), method="structure")
    if not 0.01 < shape.area < WIDEST_METRES**2:
        raise CompletionError("A boundary or a rejected room must enclose an area that a home could have.")
    return shape


def _box(shape: BaseGeometry) -> Floats:
    return np.asarray(from_bounds(shapely.bounds(shape))[0])


def _difference(first: list[NewRoom], second: list[NewRoom]) -> float:
    same = sum(
        a.choice.type == b.choice.type and a.face.intersection(b.face).area > SAME_OVERLAP * a.face.union(b.face).area
        for a in first
        for b in second
    )
    return 1 - 2 * same / (len(first) + len(second))


def _answer(given: Floor, whole: Floor, hints: Hints) -> Alternative:
    """Takes what was given from the original, so that not even rounding moves it."""
    nodes, thicknesses = {node.id: node for node in given.nodes}, {wall.id: wall.thickness for wall in given.walls}
    for wall in whole.walls:
        wall.thickness = thicknesses.get(wall.id, wall.thickness)
    new_rooms = whole.rooms[len(given.rooms) :]
    floor = given.model_copy(
        update={
            "nodes": [nodes.get(node.id, node) for node in whole.nodes],
            "walls": whole.walls,
            "openings": whole.openings,
            "rooms": given.rooms + new_rooms,
        }
    )
    return Alternative(
        floor=floor, new_rooms=[room.id for room in new_rooms], unmet_hints=fulfilling.unmet(floor, hints)
    )
