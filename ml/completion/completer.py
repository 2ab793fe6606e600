"""A partial floor in, whole floors out."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ml.completion import fulfilling
from ml.completion.annexes import annex
from ml.completion.boxes import Floats, from_bounds
from ml.completion.building import with_rooms_built
from ml.completion.choosing import Choice, Chooser, Shunned
from ml.completion.doors import add_doors
from ml.completion.guesses import WEIGHTS, Guesser, Guesses
from ml.completion.hints import BEDROOMS, Hints
from ml.completion.results import Alternative, Completion, CompletionError
from ml.completion.shaping import NewRoom, close_gaps, shaped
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
MOST_ANNEXES = 10
LIVED_IN = {*BEDROOMS, "living_room", "dining_room", "study"}  # a home has at least one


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
        guessed, doors = self.guesser(
            site.home, hints, site.has_known_doors, _box(site.boundary) if site.boundary else None
        )
        asked, hints = hints, fulfilling.with_essentials(site, hints)
        chooser = Chooser(guessed, doors)
        if site.has_known_doors.all() and not chooser.expects_rooms and not fulfilling.lacking(site, hints):
            return Completion(alternatives=[])
        shunned = [Shunned(room.type, _box(_shape(room.outline, matrix)), 0) for room in hints.rejected]
        found: list[tuple[Floor, list[NewRoom]]] = []
        for _ in range(count + SPARE_TRIES):
            choices = chooser.choose(shunned, fulfilling.quotas(site, hints), site.needs_entrance)
            whole, rooms = _grown(site, hints, choices, doors, shunned)
            if not rooms and not found and chooser.expects_rooms and not asked.is_binding:
                # The network is sure that something is missing, but not where.
                room_type = chooser.likeliest(fulfilling.USUAL_SQUARE_METRES)
                added = annex(site, room_type, fulfilling.USUAL_SQUARE_METRES[room_type], shunned)
                whole, rooms = _refined(site, [added] if added else [], doors)
            if rooms and all(_difference(rooms, others) >= LEAST_DIFFERENCE for _, others in found):
                found.append((whole, rooms))
            if len(found) == count or not rooms:
                break
            shunned += [Shunned(room.choice.type, room.choice.box, REPEAT_SHARE) for room in rooms]
        alternatives = [_answer(floor, transformed(whole, inverse(matrix)), asked) for whole, _ in found]
        return Completion(alternatives=sorted(alternatives, key=lambda alternative: len(alternative.unmet_hints)))


def _grown(
    site: Site, hints: Hints, choices: list[Choice], doors: Guesses, shunned: list[Shunned]
) -> tuple[Floor, list[NewRoom]]:
    """Refines the choices, then adds one room at a time for as long as the hints ask for more."""
    floor, rooms = _refined(site, fulfilling.resized(site, hints, choices), doors)
    if rooms and hints.bedrooms is None and not any(room.type in LIVED_IN for room in floor.rooms):
        hints = hints.model_copy(update={"bedrooms": 1})
    failed: list[Shunned] = []
    for _ in range(MOST_ANNEXES if hints.is_binding else 0):
        so_far = Site(floor, site.boundary)
        if not (lack := fulfilling.lacking(so_far, hints)) or not (added := annex(so_far, *lack, shunned + failed)):
            break
        larger, more = _refined(site, [*(room.choice for room in rooms), added], doors)
        if len(more) > len(rooms):
            floor, rooms = larger, more
        else:
            failed.append(Shunned(added.type, added.box, 0))
    if site.boundary is not None:
        return _refined(site, [room.choice for room in rooms], doors, fills_boundary=True)
    return floor, rooms


def _refined(
    site: Site, choices: list[Choice], doors: Guesses, fills_boundary: bool = False
) -> tuple[Floor, list[NewRoom]]:
    rooms = shaped(site, choices)
    while rooms:
        closed = [replace(room) for room in rooms]
        close_gaps(site, closed, fills_boundary)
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
