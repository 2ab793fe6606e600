"""Slides rooms that were measured one by one back together, where they overlap or leave cracks."""

import math
import statistics
from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity

from ml.plan.geojson.schema import Feature, of_kind
from ml.plan.geojson.traced import DEFAULT_THICKNESS, MAX_ROOM_GAP
from ml.plan.geometry import grown
from ml.plan.squareness import main_angle

# Lengths in this module are in metres.
MOST_ROOMS = 60
FARTHEST = 0.45  # that two rooms may have slipped against each other
FARTHEST_FROM_DOOR = 0.36  # any further, and a shallow closet may lie between
USUAL_SLIP = 0.15
AGREEING = 0.012
OFF_CENTRE = 0.012
NEIGHBOURLY = 0.9
OVERLAP_SQUARE_METRES = 0.02
# What each kind of fit is worth.
THROUGH_DOOR, FACING, IN_LINE, OVERLAPPING = 3.0, 1.5, 1.0, -2.0


class _Side(NamedTuple):
    place: float
    start: float
    end: float
    facing: int


class _Fit(NamedTuple):
    """The second room should move this much more than the first."""

    first: int
    second: int
    slip: float
    worth: float
    parting: int  # the sign in which the second moves clear of the first; 0 if these sides cannot overlap


def tidied(features: list[Feature], metres_per_unit: float) -> list[Feature] | None:
    """None if the rooms fit already. Rooms keep their shapes, and their middle stays where it is."""
    rooms = of_kind(features, "room")
    if of_kind(features, "wall") or not 1 < len(rooms) <= MOST_ROOMS:
        return None
    rings = [shapely.get_coordinates(room.shape) @ (1, 1j) for room in rooms]
    turn = metres_per_unit * complex(
        math.cos(angle := main_angle(np.concatenate(list(map(np.diff, rings))))), -math.sin(angle)
    )
    level = np.array(
        [affinity.affine_transform(f.shape, (turn.real, -turn.imag, turn.imag, turn.real, 0, 0)) for f in features]
    )
    outlines = level[[feature.kind == "room" for feature in features]]
    is_opening = np.array([feature.kind in ("door", "window") for feature in features])
    distances = shapely.distance(shapely.centroid(level)[:, None], shapely.boundary(outlines))
    nearest = np.sort(distances[is_opening], axis=1)[:, :2]
    is_shared = nearest[:, 1] < MAX_ROOM_GAP
    thickness = 2 * statistics.median(nearest[~is_shared, 0].tolist() or [DEFAULT_THICKNESS / 2])
    doors = [
        (*sorted(row.argsort()[:2].tolist()), shape)
        for row, shape, feature in zip(distances, level, features, strict=True)
        if feature.kind == "door" and all(_runs_along(shape, outlines[room]) for room in row.argsort()[:2])
        if _parts(shape, *outlines[row.argsort()[:2]])
    ]
    if not _is_noisy(outlines, doors):
        return None
    shifts = (
        np.stack([_shifts(_fits(outlines, doors, thickness, axis), len(rooms)) for axis in (0, 1)], axis=1)
        @ (1, 1j)
        / turn
    )
    moved = []
    for feature, shape, row, is_on_wall in zip(features, level, distances, is_opening, strict=True):
        owner = np.abs(row - thickness / 2) if is_on_wall else shapely.distance(shape.representative_point(), outlines)
        shift = shifts[rooms.index(feature) if feature.kind == "room" else owner.argmin()]
        moved.append(
            feature.model_copy(
                update={"shape": affinity.translate(feature.shape, shift.real, shift.imag), "anchor": None}
            )
        )
    return moved


def _runs_along(door: shapely.Geometry, room: shapely.Polygon) -> bool:
    return bool(room.boundary.dwithin(shapely.centroid(door), FARTHEST_FROM_DOOR))


def _parts(door: shapely.Geometry, first: shapely.Polygon, second: shapely.Polygon) -> bool:
    start, end = shapely.get_coordinates(door)[[0, -1]] @ (1, 1j)
    ahead, behind = (
        (start + end) / 2 + sign * MAX_ROOM_GAP * 1j * (end - start) / abs(end - start) for sign in (1, -1)
    )
    return any(
        shapely.contains_xy(a, ahead.real, ahead.imag) and shapely.contains_xy(b, behind.real, behind.imag)
        for a, b in ((first, second), (second, first))
    )


def _is_noisy(outlines: NDArray[np.object_], doors: list[tuple[int, int, shapely.Geometry]]) -> bool:
    """Rooms overlap along an edge, or a door is off the middle of the wall between them."""
    for first, second in combinations(outlines, 2):
        shared = first.intersection(second)
        if shared.area > OVERLAP_SQUARE_METRES and grown(shared, -FARTHEST / 2).is_empty:
            return True
    gaps = [[outlines[room].distance(shapely.centroid(door)) for room in rooms] for *rooms, door in doors]
    return any(abs(first - second) > OFF_CENTRE for first, second in gaps)


def _sides(outline: shapely.Polygon, axis: int) -> list[_Side]:
    corners = shapely.get_coordinates(shapely.orient_polygons(outline).exterior)[:, [axis, 1 - axis]].tolist()
    return [
        _Side((a + c) / 2, min(b, d), max(b, d), 1 if (d > b) == (axis == 0) else -1)
        for (a, b), (c, d) in pairwise(corners)
        if abs(c - a) < 0.05 * abs(d - b)
    ]


def _fits(
    outlines: NDArray[np.object_], doors: list[tuple[int, int, shapely.Geometry]], thickness: float, axis: int
) -> list[_Fit]:
    sides, fits = [_sides(outline, axis) for outline in outlines], []
    for first, second in combinations(range(len(outlines)), 2):
        spans = [
            np.reshape(shapely.bounds(door), (2, 2)).T[[axis, 1 - axis]]
            for *pair, door in doors
            if pair == [first, second]
        ]
        for a, b in ((a, b) for a in sides[first] for b in sides[second]):
            shared = min(a.end, b.end) - max(a.start, b.start)
            slip = a.place - b.place + (a.facing * thickness if a.facing != b.facing else 0)
            if abs(slip) > FARTHEST:
                continue
            if a.facing != b.facing and shared > FARTHEST / 2:
                has_door = any(
                    np.ptp(across) < np.ptp(along)
                    and abs(across.mean() - a.place) < FARTHEST
                    and a.start < along.mean() < a.end
                    for across, along in spans
                )
                fits.append(_Fit(first, second, slip, THROUGH_DOOR if has_door else FACING, a.facing))
            else:
                fits.append(_Fit(first, second, slip, IN_LINE * (1 if shared > -NEIGHBOURLY else 0.6), 0))
    return fits


def _shifts(fits: list[_Fit], count: int) -> NDArray[np.float64]:
    """Joins groups of rooms, the best supported fit first."""
    shifts, groups = np.zeros(count), np.arange(count)
    while True:
        between: dict[tuple[int, int], list[tuple[float, float, int]]] = defaultdict(list)
        for fit in fits:
            first, second = int(groups[fit.first]), int(groups[fit.second])
            sign = int(np.sign(second - first))
            if sign:
                slip = float(fit.slip + shifts[fit.first] - shifts[fit.second])
                between[min(first, second), max(first, second)].append((sign * slip, fit.worth, sign * fit.parting))
        options = []
        for pair, rows in between.items():
            slips, worths, partings = np.array(rows).T
            misses = slips[:, None] - slips
            scores = (np.abs(misses) < AGREEING) @ worths + OVERLAPPING * (misses * partings < -3 * AGREEING).sum(
                axis=1
            )
            scores -= 0.5 * (slips / USUAL_SLIP) ** 2 / 2
            options.append((scores.max(), slips[scores.argmax()], pair))
        score, slip, (first, second) = max(options, default=(0, 0, (0, 0)))
        if score <= 0:
            return shifts
        shifts[groups == second] += slip
        groups[groups == second] = first
        shifts[groups == first] -= shifts[groups == first].mean()
