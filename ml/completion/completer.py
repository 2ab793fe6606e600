"""A partial floor in, whole floors out."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import shapely

from ml.completion import fulfilling
from ml.completion.boxes import from_bounds
from ml.completion.building import with_rooms_built
from ml.completion.choosing import Choice, Chooser, Shunned
from ml.completion.doors import add_doors
from ml.completion.guesses import WEIGHTS, Guesser, Guesses
from ml.completion.hints import Hints
from ml.completion.results import Alternative, Completion, CompletionError
from ml.completion.shaping import NewRoom, close_gaps, shaped
from ml.completion.site import Site
from ml.completion.upright import upright
from ml.plan.document import Floor, Point
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import Matrix, apply, inverse, transformed

MOST_GIVEN_ROOMS, MOST_GIVEN_WALLS, WIDEST_METRES = 60, 600, 200
SPARE_TRIES = 2
REPEAT_SHARE = 0.3  # of its worth, for a room that an earlier alternative has
SAME_OVERLAP = 0.6
LEAST_DIFFERENCE = 0.25  # of the rooms of two alternatives
MOST_ROUNDS = 4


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
        _check(level)
        site = Site(level, _shape(hints.boundary, matrix) if hints.boundary else None)
        if site.has_known_doors.all() and not site.onward_doors and not fulfilling.is_lacking(site, hints):
            return Completion(alternatives=[])
        rejected = [Shunned(room.type, _box(_shape(room.outline, matrix)), 0) for room in hints.rejected]
        first, shunned = self._guess(site, hints), list(rejected)
        found: list[tuple[Floor, list[NewRoom]]] = []
        for _ in range(count + SPARE_TRIES):
            whole, rooms = self._grow(site, hints, first, shunned)
            if rooms and all(_difference(rooms, others) >= LEAST_DIFFERENCE for _, others in found):
                found.append((whole, rooms))
            if len(found) == count or not rooms:
                break
            shunned += [Shunned(room.choice.type, room.choice.box, REPEAT_SHARE) for room in rooms]
        alternatives = [_answer(floor, transformed(whole, inverse(matrix)), hints) for whole, _ in found]
        return Completion(alternatives=sorted(alternatives, key=lambda alternative: len(alternative.unmet_hints)))

    def _guess(self, site: Site, hints: Hints) -> tuple[Chooser, Guesses]:
        boundary = None if site.boundary is None else _box(site.boundary)
        rooms, doors = self.guesser(site.home, hints, site.has_known_doors, boundary)
        return Chooser(rooms), doors

    def _grow(
        self, site: Site, hints: Hints, guessed: tuple[Chooser, Guesses], shunned: list[Shunned]
    ) -> tuple[Floor, list[NewRoom]]:
        """Usually one round. While the hints ask for more, each round's rooms are given to the next."""
        added: list[NewRoom] = []
        for number in range(MOST_ROUNDS):
            chooser, doors = self._guess(site, hints) if number else guessed
            choices = chooser.choose(shunned, fulfilling.quotas(site, hints))
            choices = fulfilling.resized(site, hints, choices)
            floor, rooms = _refined(site, choices, doors, is_last=number > 0)
            added += rooms
            if (
                not rooms
                or not hints.is_binding
                or not fulfilling.is_lacking(site := Site(floor, site.boundary), hints)
            ):
                break
        return floor, added


def _refined(site: Site, choices: list[Choice], doors: Guesses, is_last: bool) -> tuple[Floor, list[NewRoom]]:
    rooms = shaped(site, choices)
    while rooms:
        closed = [replace(room) for room in rooms]
        close_gaps(site, closed, is_last)
        floor = with_rooms_built(site.geometry, closed)
        ids = [room.id for room in floor.rooms[-len(rooms) :]]
        if not (stranded := add_doors(site, floor, doors)):
            return floor, closed
        rooms = [room for room, name in zip(rooms, ids, strict=True) if name not in stranded]
    return site.geometry.floor, []


def _check(floor: Floor) -> None:
    if len(floor.rooms) > MOST_GIVEN_ROOMS or len(floor.walls) > MOST_GIVEN_WALLS:
        raise CompletionError(
            f"Completion takes one home, of at most {MOST_GIVEN_ROOMS} rooms and {MOST_GIVEN_WALLS} walls."
        )
    geometry = FloorGeometry(floor)
    if not geometry.rooms:
        raise CompletionError("Draw at least one closed room first, with its doors.")
    if np.ptp(shapely.get_coordinates(list(geometry.centre_lines.values())), axis=0).max() > WIDEST_METRES:
        raise CompletionError(f"This plan is over {WIDEST_METRES} m across. Check its scale.")


def _shape(points: list[Point], matrix: Matrix) -> shapely.Geometry:
    shape = shapely.make_valid(shapely.Polygon([apply(matrix, point) for point in points]), method="structure")
    if not 0.01 < shape.area < WIDEST_METRES**2:
        raise CompletionError("A boundary or a rejected room must enclose an area that a home could have.")
    return shape


def _box(shape: shapely.Geometry) -> np.ndarray:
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
