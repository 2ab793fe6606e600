"""The shapes that a floor's wall graph implies: centre lines, wall bodies, openings and rooms."""

import cmath
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from ml.plan.arcs import arc_points
from ml.plan.document import Box, Floor, Opening, Point, Room, Wall

MITRE_LIMIT = 2.0
# Closes the hairline cracks that rounding leaves between slanted bodies, and drops collinear corners.
HAIRLINE = 1e-4
GRID = 1e-3


@dataclass(frozen=True)
class RoomShape:
    room: Room
    face: Polygon  # to the centre lines
    outline: Polygon  # to the inner wall faces


@dataclass(frozen=True)
class _WallEnd:
    wall: Wall
    node: complex
    direction: complex  # unit vector away from the node


class FloorGeometry:
    """Derives each shape once. Make a new one after changing the floor's nodes or walls."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.walls = {wall.id: wall for wall in floor.walls}
        places = {node.id: (node.x, node.y) for node in floor.nodes}
        self._tracks = {
            wall.id: tuple(arc_points(places[wall.start], places[wall.end], wall.bulge)) for wall in floor.walls
        }
        self.centre_lines = {wall_id: _line(track) for wall_id, track in self._tracks.items()}

    @cached_property
    def bodies(self) -> dict[str, BaseGeometry]:
        """The body of each solid wall, running on through its openings, with its corners mitred."""
        corners: dict[str, list[tuple[complex, ...]]] = {}
        ends: dict[str, list[_WallEnd]] = defaultdict(list)
        for wall in self.floor.walls:
            if wall.has_body:
                corners[wall.id] = []
                points = [complex(*point) for point in self._tracks[wall.id]]
                for node_id, (node, onward) in ((wall.start, points[:2]), (wall.end, points[:-3:-1])):
                    ends[node_id].append(_WallEnd(wall, node, (onward - node) / abs(onward - node)))
        for meeting in ends.values():
            meeting.sort(key=lambda end: cmath.phase(end.direction))
            for first, second in zip(meeting, meeting[1:] + meeting[:1], strict=True):
                if (second.direction / first.direction).imag < -1e-9:
                    thicker = max(first.wall, second.wall, key=lambda wall: wall.thickness)
                    corners[thicker.id].append(_outer_corner(first, second))
        return {name: _body(self._tracks[name], self.walls[name].thickness, *own) for name, own in corners.items()}

    def centre_lines_near(self, shape: BaseGeometry, distance: float) -> dict[str, LineString]:
        found = np.sort(self._line_index.query(shape, "dwithin", distance))
        return {self.floor.walls[number].id: self._line_index.geometries[number] for number in found}

    def bodies_near(self, shape: BaseGeometry) -> list[BaseGeometry]:
        return list(self._body_index.geometries.take(np.sort(self._body_index.query(shape))))

    @cached_property
    def solid(self) -> BaseGeometry:
        """All wall bodies as one shape."""
        return welded(list(self.bodies.values()))

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom; zeros for a floor with no walls."""
        shapes = [*self.centre_lines.values(), *self.bodies.values()]
        x0, y0, x1, y1 = shapely.total_bounds(shapes).tolist() if shapes else (0, 0, 0, 0)
        return x0, y0, x1, y1

    def railing_body(self, thickness: float, among: list[Wall] | None = None) -> BaseGeometry:
        lines = [self.centre_lines[wall.id] for wall in among or self.floor.walls if wall.kind == "railing"]
        runs = shapely.line_merge(shapely.MultiLineString(lines))
        return runs.buffer(thickness / 2, cap_style="flat", join_style="mitre", mitre_limit=MITRE_LIMIT)

    @cached_property
    def faces(self) -> list[Polygon]:
        """Every area that the centre lines enclose, whether or not a room claims it."""
        lines = list(self.centre_lines.values())
        network = shapely.multilinestrings(lines) if lines else shapely.MultiLineString()
        # Walls nearly always meet only at their ends, and checking that takes a tenth of the time that noding does.
        if network.is_simple and network.minimum_clearance > HAIRLINE:
            noded: BaseGeometry = shapely.set_precision(network, HAIRLINE / 100, mode="pointwise")
        else:
            noded = shapely.union_all(lines, grid_size=HAIRLINE / 100)
        return list(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded))))

    def inner_outline(self, face: Polygon) -> Polygon | None:
        """What is left of a face inside its walls; None where the walls fill it."""
        return self._inner_outlines([face])[0]

    def _inner_outlines(self, faces: list[Polygon]) -> list[Polygon | None]:
        shapes = np.array(faces, object)
        owners, bodies = self._body_index.query(shapes)
        codes = self._body_wkb[bodies[np.lexsort((bodies, owners))]].tolist()
        spans = pairwise(np.searchsorted(owners, np.arange(len(faces) + 1)).tolist())
        return [_within_walls(face, *codes[a:b]) for face, (a, b) in zip(shapely.to_wkb(shapes), spans, strict=True)]

    @cached_property
    def rooms(self) -> list[RoomShape]:
        """The rooms whose anchor lies in a face. A face belongs to the first room that claims it."""
        anchors = shapely.points(np.reshape([room.anchor for room in self.floor.rooms], (-1, 2)))
        claims: dict[int, Room] = {}
        for number, found in shapely.STRtree(self.faces).query(anchors, predicate="within").T.tolist():
            claims.setdefault(found, self.floor.rooms[number])
        faces = [self.faces[found] for found in claims]
        shapes = zip(claims.values(), faces, self._inner_outlines(faces), strict=True)
        return [RoomShape(room, face, outline) for room, face, outline in shapes if outline is not None]

    def jambs(self, opening: Opening) -> LineString:
        """From jamb to jamb on the wall's centre line, in the wall's direction."""
        line = self.centre_lines[opening.wall]
        reach = [max(0.0, opening.offset - opening.width / 2), opening.offset + opening.width / 2]
        return LineString(shapely.get_coordinates(shapely.line_interpolate_point(line, reach)))

    def span(self, opening: Opening) -> BaseGeometry:
        """The stretch of centre line between the jambs, which curves with its wall."""
        start, end = max(0.0, opening.offset - opening.width / 2), opening.offset + opening.width / 2
        return substring(self.centre_lines[opening.wall], start, end)

    def gap(self, opening: Opening) -> BaseGeometry:
        """What the opening takes out of its wall, a little too thick so that it leaves no skin."""
        return self.span(opening).buffer(
            0.51 * self.walls[opening.wall].thickness, cap_style="flat", join_style="mitre"
        )

    @cached_property
    def _line_index(self) -> shapely.STRtree:
        return shapely.STRtree(list(self.centre_lines.values()))

    @cached_property
    def _body_index(self) -> shapely.STRtree:
        return shapely.STRtree(list(self.bodies.values()))

    @cached_property
    def _body_wkb(self) -> NDArray[np.object_]:
        return np.asarray(shapely.to_wkb(self._body_index.geometries))


def grown(shape: BaseGeometry, distance: float, ends: Literal["round", "square"] = "round") -> BaseGeometry:
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS divides by zero at a straight corner, and copes
        return shape.buffer(distance, cap_style=ends, join_style="mitre")


def box_points(box: Box, shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """Places points (..., 2) that are given as shares of the box's width and depth, from its centre."""
    cos, sin = math.cos(math.radians(box.angle)), math.sin(math.radians(box.angle))
    return np.asarray(shares * (box.width, box.depth) @ ((cos, sin), (-sin, cos)) + box.centre)


def box_outline(box: Box) -> Polygon:
    return shapely.transform(shapely.box(-0.5, -0.5, 0.5, 0.5), lambda shares: box_points(box, shares))


# These three are cached, since an edit leaves most walls and rooms as they were.
@lru_cache(maxsize=4096)
def _line(track: tuple[Point, ...]) -> LineString:
    return LineString(track)


@lru_cache(maxsize=4096)
def _body(track: tuple[Point, ...], thickness: float, *corners: tuple[complex, ...]) -> BaseGeometry:
    strip = _line(track).buffer(thickness / 2, cap_style="flat", join_style="mitre")
    wedges = [shapely.multipoints([(point.real, point.imag) for point in corner]).convex_hull for corner in corners]
    return welded([strip, *wedges]) if wedges else strip


@lru_cache(maxsize=1024)
def _within_walls(*face_and_bodies: bytes) -> Polygon | None:
    """Takes WKB, which is far quicker to hash and compare than a shape is."""
    face, *bodies = shapely.from_wkb(face_and_bodies)
    # On a grid, so that a wall running almost along a divider leaves no needle for rounding to turn inside out.
    parts = shapely.get_parts(face.difference(welded(bodies), grid_size=GRID))
    largest = max(parts, key=lambda part: part.area)
    return largest.simplify(2 * GRID) if largest.area > GRID else None


def welded(parts: list[BaseGeometry]) -> BaseGeometry:
    """Stays a hairline too large: shrinking it again makes GEOS drop about one nearly straight joint in 150."""
    swollen = shapely.buffer(parts, HAIRLINE, join_style="mitre")
    return shapely.union_all(swollen, grid_size=HAIRLINE / 10).simplify(HAIRLINE)


def _outer_corner(first: _WallEnd, second: _WallEnd) -> tuple[complex, ...]:
    """The points of the wedge that two square-cut walls leave open on the outside of their corner."""
    first_face = first.node + 1j * first.direction * first.wall.thickness / 2
    second_face = first.node - 1j * second.direction * second.wall.thickness / 2
    back = ((first_face - second_face) / second.direction).imag / (first.direction / second.direction).imag
    corners = [first.node, first_face, second_face]
    mitre = first_face - back * first.direction
    is_behind_both = back > 0 and ((second_face - mitre) / second.direction).real > 0
    if is_behind_both and abs(mitre - first.node) <= MITRE_LIMIT * max(first.wall.thickness, second.wall.thickness):
        corners.append(mitre)
    return tuple(corners)
