"""Turns aligned boxes into rooms of one piece each, with no overlap, sliver or gap."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.completion.aligning import NARROWEST_METRES, aligned
from ml.completion.boxes import Floats, areas, from_bounds, to_bounds, to_polygon
from ml.completion.choosing import Choice
from ml.completion.homes import CLASSES, MASK_SIZE, WINDOW
from ml.completion.plausibility import plausibility
from ml.completion.site import GRID, Site
from ml.plan.geometry import grown

THINNEST_METRES = 0.75 * NARROWEST_METRES
WIDEST_GAP_METRES = 0.4
LEAST_KEPT = 0.4  # of its prediction; with less, a room has drifted and is dropped
LEAST_PLAUSIBLE = 0.6
EMPTY = 0.4  # of a mask
SMALLEST_NOTCH_METRES = 0.55
NOTCH_SNAP_METRES = 0.35


@dataclass
class NewRoom:
    choice: Choice
    face: Polygon


def shaped(site: Site, choices: list[Choice]) -> list[NewRoom]:
    boxes = aligned(site, choices)
    corners = np.concatenate([to_bounds(boxes).reshape(-1, 2), shapely.get_coordinates(site.taken)])
    thresholds = {door: to_polygon(site.threshold(door)) for choice in choices for door in choice.doors}
    taken, rooms = site.taken, []
    # Small rooms are cut out of large ones, as they are in real homes; one that no given door leads to gives way.
    for index in np.argsort(areas(boxes) * [1 if choice.doors else 2.5 for choice in choices]):
        choice = choices[index]
        own = [thresholds[door] for door in choice.doors]
        wanted = _without(to_polygon(boxes[index]), _notches(choice, boxes[index], corners, own))
        barred = [
            zone
            for opening, zone in site.outside.items()
            if choice.type != "balcony" or site.home.opening_classes[opening] != WINDOW
        ]
        wanted = _clear_of(
            wanted, barred + [zone for door, zone in thresholds.items() if door not in choice.doors], own
        )
        if site.boundary is not None and choice.type != "balcony":
            wanted = wanted.intersection(site.boundary, grid_size=GRID)
        face = _main_piece(_without(wanted, [taken]), own)
        if face and (choice.doors or _is_as_chosen(face, choice)):
            rooms.append(NewRoom(choice, face))
            taken = taken.union(face, grid_size=GRID)
    return rooms


def close_gaps(site: Site, rooms: list[NewRoom], fills_boundary: bool = False) -> None:
    """Gives cracks and enclosed voids to the new rooms beside them."""
    taken = shapely.union_all([site.taken, *(room.face for room in rooms)], grid_size=GRID)
    closed = _grown(_grown(taken, WIDEST_GAP_METRES / 2), -WIDEST_GAP_METRES / 2)
    whole = [Polygon(part.exterior) for part in _pieces(closed)]
    if site.boundary is not None and fills_boundary:
        whole += _pieces(site.boundary)
    gaps = _without(shapely.union_all(whole, grid_size=GRID), [taken, *site.outside.values()])
    corners = shapely.get_coordinates([site.taken, *(room.face for room in rooms)])
    cells = [cell for gap in _pieces(gaps) if gap.area > 1e-3 * gap.length for cell in _cells(gap, corners)]
    while cells and rooms:
        edges = [_grown(room.face, 5 * GRID) for room in rooms]
        borders = shapely.length(shapely.intersection(shapely.boundary(cells)[:, None], edges))
        if not (is_beside := borders.max(axis=1) > 0.02).any():
            break
        for cell, border in zip(np.array(cells)[is_beside], borders[is_beside], strict=True):
            room = rooms[border.argmax()]
            room.face = _tidy(max(_pieces(room.face.union(cell, grid_size=GRID)), key=lambda piece: piece.area))
        cells = list(np.array(cells)[~is_beside])


def _is_as_chosen(face: Polygon, choice: Choice) -> bool:
    is_plausible = plausibility(from_bounds(np.array(face.bounds)))[0, CLASSES.index(choice.type)] > LEAST_PLAUSIBLE
    return bool(is_plausible and face.area > LEAST_KEPT * areas(choice.box) * choice.mask.mean())


def _notches(choice: Choice, box: Floats, corners: Floats, thresholds: list[Polygon]) -> list[Polygon]:
    """For each corner of the box, the rectangle that the mask most wants gone."""
    left, top, right, bottom = to_bounds(box)
    notches = []
    for x_step, y_step in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        gains = (EMPTY - choice.mask[::y_step, ::x_step])[:-1, :-1].cumsum(axis=0).cumsum(axis=1)
        if gains.max() > 0.3:
            rows, columns = np.add(np.unravel_index(gains.argmax(), gains.shape), 1) / MASK_SIZE
            (x0, x1), (y0, y1) = (left, right)[::x_step], (top, bottom)[::y_step]
            x, y = _snapped(x0 + columns * (x1 - x0), corners[:, 0]), _snapped(y0 + rows * (y1 - y0), corners[:, 1])
            notch = shapely.box(x0, y0, x, y)
            is_clear = all(notch.intersection(zone).area < 1e-3 for zone in thresholds)
            if is_clear and min(abs(x - x0), abs(y - y0), abs(x - x1), abs(y - y1)) > SMALLEST_NOTCH_METRES:
                notches.append(notch)
    return notches


def _snapped(place: float, lines: Floats) -> float:
    nearest = float(lines[np.abs(lines - place).argmin()])
    return nearest if abs(nearest - place) < NOTCH_SNAP_METRES else place


def _clear_of(shape: BaseGeometry, zones: list[Polygon], thresholds: list[Polygon]) -> BaseGeometry:
    """Pulls a whole side back from each zone where that costs little, since a bite would look odd."""
    for zone in zones:
        if (bite := shape.intersection(zone).area) < 1e-3:
            continue
        left, top, right, bottom = zone.bounds
        far = 1e4
        halves = shapely.box(
            [-far, -far, right, -far], [-far, -far, -far, bottom], [left, far, far, far], [far, top, far, far]
        )
        rests = [
            rest
            for rest in shapely.intersection(shape, halves, grid_size=GRID)
            if rest.area > 0.6 * shape.area - bite
            and all(rest.intersection(own).area > 0.7 * own.area for own in thresholds)
        ]
        shape = max(rests, key=lambda rest: rest.area) if rests else _without(shape, [zone])
        shape = shapely.MultiPolygon(_pieces(shape))
    return shape


def _main_piece(shape: BaseGeometry, thresholds: list[Polygon]) -> Polygon | None:
    opened = _grown(_grown(shape, -THINNEST_METRES / 2), THINNEST_METRES / 2 + 2 * GRID)
    pieces = _pieces(shapely.MultiPolygon(_pieces(shape)).intersection(opened, grid_size=GRID))
    entry = shapely.union_all(thresholds)
    best = max(pieces, key=lambda piece: (piece.intersection(entry).area > 0.01, piece.area), default=None)
    return best and _tidy(best)


def _cells(gap: Polygon, corners: Floats) -> list[Polygon]:
    low, high = np.reshape(gap.bounds, (2, 2))
    xs, ys = (
        np.unique([low[axis], high[axis], *corners[:, axis].clip(low[axis], high[axis])]).tolist() for axis in (0, 1)
    )
    grid = [shapely.box(x0, y0, x1, y1) for x0, x1 in pairwise(xs) for y0, y1 in pairwise(ys)]
    return [piece for cell in shapely.intersection(gap, grid, grid_size=GRID) for piece in _pieces(cell)]


def _without(shape: BaseGeometry, others: list[Polygon] | list[BaseGeometry]) -> BaseGeometry:
    return shapely.MultiPolygon(_pieces(shape)).difference(shapely.union_all(others, grid_size=GRID), grid_size=GRID)


def _grown(shape: BaseGeometry, distance: float) -> BaseGeometry:
    return grown(shapely.set_precision(shape, 0), distance)


def _pieces(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area > 1e-6]


def _tidy(face: Polygon) -> Polygon:
    return _pieces(face.normalize().simplify(10 * GRID))[0]
