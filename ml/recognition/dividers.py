"""Splits an open plan between its printed names, where a person would: on from a wall, across the narrowest way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from shapely import LineString, Polygon

from ml.plan.document import Floor, Wall
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.wall_edits import split_wall
from ml.recognition.contents import Name, Space
from ml.recognition.text.numbers import areas

# In metres, and the costs as metres of divider.
NEAREST_NAMES, NEAREST_CUT, SHORTEST_CUT, SNAP = 1.0, 0.3, 0.25, 0.08
SMALLEST_ZONE = 1.2
UNSUPPORTED_COST = 2.5
MISPLACED_AREA_COST = 0.35  # for each square metre that is nearer to a name on the other side
MISFIT_AREA_COST = 1.0  # for each square metre that a zone is off its printed area
INNER_SHARE = 0.88  # of a zone's area to the centre lines
FARTHEST_AREA = 2.5  # from its name, in heights of the text
MOST_NAMES = 8


@dataclass(frozen=True)
class _End:
    place: complex
    node: str = ""
    wall: Wall | None = None  # the one to split, where there is no node


def divide(floor: Floor, space: Space, names: list[Name], heading: complex) -> None:
    """Adds dividers and rooms to the floor until each name has a zone of its own, or no cut is possible."""
    metre = 1 / floor.scale.metres_per_unit
    apart: list[Name] = []
    for name in names[:MOST_NAMES]:
        if all(
            abs(name.place - other.place) > NEAREST_NAMES * metre and not _is_repeat(name, other, space)
            for other in apart
        ):
            apart.append(name)
    if len(apart) > 1:
        printed = {name.place: _printed_area(name, space) * metre**2 for name in apart}
        _divide(floor, space.face, printed, heading, metre)


def _printed_area(name: Name, space: Space) -> float:
    """The square metres printed with a name; 0 if none are."""
    reach = FARTHEST_AREA * name.lines[0].height
    near = (line for line in space.lines if abs(line.centre - name.place) < reach)
    return next((area for line in near for area in areas(line.text)), 0)


def _is_repeat(name: Name, other: Name, space: Space) -> bool:
    """Two names for one use are one room, unless each has its own area."""
    is_alike = name.types[0] == other.types[0] and name.types[0] != "bedroom"
    return is_alike and not (_printed_area(name, space) and _printed_area(other, space))


def _divide(floor: Floor, face: Polygon, printed: dict[complex, float], heading: complex, metre: float) -> None:
    """`printed` has each name's place, and its printed area or 0."""
    places, stated = list(printed), np.array(list(printed.values()))
    if len(places) < 2:
        return
    geometry = FloorGeometry(floor)
    grown = face.buffer(0.01)
    walls = [wall for wall in floor.walls if grown.covers(geometry.centre_lines[wall.id])]
    lines = [geometry.centre_lines[wall.id] for wall in walls]
    x0, y0, x1, y1 = face.bounds
    grid = (np.linspace(x0, x1, 16) + 1j * np.linspace(y0, y1, 16)[:, None]).ravel()
    grid = grid[shapely.contains_xy(face, grid.real, grid.imag)]
    nearest = np.abs(grid[:, None] - places).argmin(axis=1)
    points, border = shapely.points([(place.real, place.imag) for place in places]), shapely.union_all(lines)
    best: tuple[float, _End, _End, list[Polygon]] | None = None
    for cost, start, end in sorted(_cuts(floor, face, walls, places, heading, metre), key=lambda cut: cut[0]):
        if best and cost > best[0]:
            break
        overshoot = (end.place - start.place) * 1e-4
        cut = LineString([(z.real, z.imag) for z in (start.place - overshoot, end.place + overshoot)])
        if shapely.distance(cut, points).min() < NEAREST_CUT * metre:
            continue
        parts = shapely.get_parts(shapely.polygonize(shapely.get_parts(border.union(cut))))
        zones = [part for part in parts if shapely.contains(part, points).any()]
        if len(zones) == 2 and min(zone.area for zone in zones) > SMALLEST_ZONE * metre**2:
            is_misplaced = (
                shapely.contains_xy(zones[0], grid.real, grid.imag) != shapely.contains(zones[0], points)[nearest]
            )
            wanted = [(zone, stated[shapely.contains(zone, points)]) for zone in zones]
            misfits = [abs(zone.area * INNER_SHARE - each.sum()) for zone, each in wanted if each.all()]
            misplaced = min(misfits, default=is_misplaced.sum() / max(len(grid), 1) * face.area)
            cost += (MISFIT_AREA_COST if misfits else MISPLACED_AREA_COST) * misplaced / metre**2
            if not best or cost < best[0]:
                best = cost, start, end, zones
    if best:
        _add_divider(floor, best[1], best[2])
        room = next(room for room in floor.rooms if face.contains(shapely.Point(room.anchor)))
        floor.rooms.append(room.model_copy(update={"id": next(fresh_ids("r", floor.ids()))}))
        groups = [
            [p for p, is_in in zip(places, shapely.contains(zone, points), strict=True) if is_in] for zone in best[3]
        ]
        room.anchor, floor.rooms[-1].anchor = ((group[0].real, group[0].imag) for group in groups)
        for zone, group in zip(best[3], groups, strict=True):
            _divide(floor, zone, {place: printed[place] for place in group}, heading, metre)


def _cuts(
    floor: Floor, face: Polygon, walls: list[Wall], places: list[complex], heading: complex, metre: float
) -> Iterator[tuple[float, _End, _End]]:
    """Square cuts from each corner, and halfway between each two names, with their first cost."""
    nodes = {node.id: complex(node.x, node.y) for node in floor.nodes}
    starts, ends = (np.array([nodes[getattr(wall, end)] for wall in walls]) for end in ("start", "end"))

    def hit(origin: complex, way: complex) -> _End | None:
        first, last = (starts - origin) / way, (ends - origin) / way
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = first.imag / (first.imag - last.imag)
            reaches = first.real + shares * (last.real - first.real)
        slack = SNAP * metre / np.abs(ends - starts)
        is_hit = (shares > -slack) & (shares < 1 + slack) & (reaches > 0.01)
        if not is_hit.any():
            return None
        index = int(np.where(is_hit, reaches, np.inf).argmin())
        wall, place, along = walls[index], origin + way * reaches[index], shares[index] * abs(ends - starts)[index]
        for node in (wall.start, wall.end):
            if abs(nodes[node] - place) < SNAP * metre:
                return _End(nodes[node], node)
        is_in_opening = any(o.wall == wall.id and abs(o.offset - along) < o.width / 2 for o in floor.openings)
        return None if wall.bulge or is_in_opening or not 0 < shares[index] < 1 else _End(complex(place), wall=wall)

    corners = sorted({node for wall in walls for node in (wall.start, wall.end)})
    cuts = [(0.0, _End(nodes[n], n), hit(nodes[n], heading * 1j**quarter)) for n in corners for quarter in range(4)]
    for first, second in combinations(places, 2):
        for share in (0.35, 0.5, 0.65):
            middle = first + (second - first) * share
            for way in (heading, heading * 1j):
                if start := hit(middle, -way):
                    cuts.append((UNSUPPORTED_COST, start, hit(middle, way)))
    inside = face.buffer(-SNAP * metre)
    for cost, start, end in cuts:
        if end and (length := abs(end.place - start.place) / metre) > SHORTEST_CUT:
            middle = (start.place + end.place) / 2
            is_along_wall = any({start.node, end.node} == {wall.start, wall.end} for wall in walls)
            if not is_along_wall and shapely.contains_xy(inside, middle.real, middle.imag):
                yield cost + length, start, end


def _add_divider(floor: Floor, start: _End, end: _End) -> None:
    first, last = (split_wall(floor, e.wall, e.place).start if e.wall else e.node for e in (start, end))
    name = next(fresh_ids("w", floor.ids()))
    floor.walls.append(Wall(id=name, start=first, end=last, thickness=0, kind="divider", origin="recognised"))
