"""Ties the strips' centre lines together inside the joints between them."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.skeleton.strips import ROUNDING, Strip

SNAP = 0.01
MIN_SPUR = 0.02


@dataclass(frozen=True)
class Link:
    """A piece of centre line, and the strip whose thickness it has."""

    start: complex
    end: complex
    strip: Strip


@dataclass(frozen=True, eq=False)
class _End:
    strip: Strip
    point: complex
    inward: complex  # unit vector into the joint

    def along(self, point: complex) -> float:
        return ((point - self.point) / self.inward).real

    def foot(self, point: complex) -> complex:
        return self.point + self.inward * self.along(point)


@dataclass
class _Knot:
    """One way to tie a joint: where each end stops, and the short links between those places."""

    stops: dict[_End, complex] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    jogs: int = 0


def link_strips(solid: BaseGeometry, strips: list[Strip]) -> list[Link]:
    ends = [_ends(strip) for strip in strips]
    joints = _joints(solid, strips, ends)
    free = {meeting[0].strip for _, meeting in joints if len(meeting) == 1}
    if spurs := {strip for strip in free if abs(strip.end - strip.start) < min(MIN_SPUR, strip.thickness / 4)}:
        strips = [strip for strip in strips if strip not in spurs]
        ends = [_ends(strip) for strip in strips]
        joints = _joints(solid, strips, ends)
    stops: dict[_End, complex] = {}
    links: list[Link] = []
    for joint, meeting in joints:
        knot = _tie(joint, meeting)
        stops |= knot.stops
        links += knot.links
    return links + [Link(stops[first], stops[last], first.strip) for first, last in ends if stops[first] != stops[last]]


def _ends(strip: Strip) -> tuple[_End, _End]:
    direction = (strip.end - strip.start) / abs(strip.end - strip.start)
    return _End(strip, strip.start, -direction), _End(strip, strip.end, direction)


def _joints(
    solid: BaseGeometry, strips: list[Strip], ends: list[tuple[_End, _End]]
) -> list[tuple[Polygon, list[_End]]]:
    if not strips:
        return []
    outlines = [strip.outline for strip in strips]
    rest = solid.difference(shapely.union_all(shapely.buffer(outlines, ROUNDING, join_style="mitre")))
    # Strips that abut leave nothing between them, so each one's caps count as joint too.
    caps = np.asarray(shapely.linestrings(shapely.get_coordinates(outlines).reshape(-1, 5, 2)[:, :4].reshape(-1, 2, 2)))
    pieces = shapely.buffer(
        np.append(shapely.get_parts(rest), caps), 10 * ROUNDING, cap_style="square", join_style="bevel"
    )
    joints = shapely.get_parts(shapely.union_all(pieces))
    meetings: dict[int, list[_End]] = {}
    every_end = [end for pair in ends for end in pair]
    for end, joint in zip(every_end, np.asarray(shapely.STRtree(joints).nearest(shapely.centroid(caps))), strict=True):
        meetings.setdefault(int(joint), []).append(end)
    return [(joints[joint], meeting) for joint, meeting in meetings.items()]


def _tie(joint: Polygon, meeting: list[_End]) -> _Knot:
    if len(meeting) == 1:
        (end,) = meeting
        depth = max(end.along(complex(*corner)) for corner in shapely.get_coordinates(joint))
        return _Knot({end: end.point + end.inward * depth if depth > SNAP else end.point})
    best = None
    for spine in sorted(meeting, key=lambda end: -end.strip.thickness):
        knot = _tie_along(spine, joint, meeting)
        if not knot.links:
            return knot
        if best is None or knot.jogs < best.jogs:
            best = knot
    assert best
    return best


def _tie_along(spine: _End, joint: Polygon, meeting: list[_End]) -> _Knot:
    """Runs one centre line through the joint. The others stop where they cross it, or jog sideways to it."""
    crossings = {end: point for end in meeting if (point := _crossing(spine, end, joint)) is not None}
    stations: list[complex] = []
    for point in sorted(crossings.values(), key=spine.along) or [spine.foot(complex(*joint.centroid.coords[0]))]:
        if not stations or abs(point - stations[-1]) > SNAP:
            stations.append(point)
    knot = _Knot(links=[Link(start, end, spine.strip) for start, end in pairwise(stations)])
    for end in meeting:
        target = crossings.get(end, end.point)
        station = min(stations, key=lambda point: abs(point - target))
        knot.stops[end] = station
        if end not in crossings and abs(end.foot(station) - station) > SNAP:
            knot.stops[end] = end.foot(station)
            thinner = min(end.strip, spine.strip, key=lambda strip: strip.thickness)
            knot.links.append(Link(end.foot(station), station, thinner))
            knot.jogs += 1
    return knot


def _crossing(spine: _End, end: _End, joint: Polygon) -> complex | None:
    sine = (end.inward / spine.inward).imag
    if abs(sine) < 0.02:
        return None
    point = end.point - end.inward * ((end.point - spine.point) / spine.inward).imag / sine
    return point if joint.dwithin(shapely.Point(point.real, point.imag), SNAP) else None
