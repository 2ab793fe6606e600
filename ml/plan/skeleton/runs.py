"""Merges runs of short centre lines into the straight walls and arcs that a person would draw."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from shapely import LineString

from ml.plan.arcs import arc_points, bulge_through
from ml.plan.document import Point
from ml.plan.graph import WallLine

STRAIGHT_TOLERANCE = 0.01
ARC_TOLERANCE = 0.025
THICKNESS_TOLERANCE = 0.02
MAX_BULGE = 1.1  # a little over half a circle
# The first facets of an arc fit neither a line nor an arc, so a run is tried a little past a failure.
PATIENCE = 4


def merge_runs(lines: list[WallLine]) -> list[WallLine]:
    merged = []
    for chain in chains(lines):
        while chain:
            line, used = _longest_fit(chain)
            merged.append(line)
            chain = chain[used:]
    return merged


def chains(lines: list[WallLine]) -> Iterator[list[WallLine]]:
    """Paths from junction to junction, and then closed loops, each from its longest line."""
    touching: dict[Point, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        touching[line.start].append(index)
        touching[line.end].append(index)
    starts = [(point, index) for point, found in touching.items() if len(found) != 2 for index in found]
    starts += [(lines[index].start, index) for index in sorted(range(len(lines)), key=lambda i: -_length(lines[i]))]
    left = set(range(len(lines)))
    for point, index in starts:
        chain = []
        while index in left:
            left.remove(index)
            line = lines[index]
            chain.append(line if line.start == point else replace(line, start=line.end, end=line.start))
            point = chain[-1].end
            if len(touching[point]) == 2:
                index = sum(touching[point]) - index
        if chain:
            yield chain


def _longest_fit(chain: list[WallLine]) -> tuple[WallLine, int]:
    best, used = chain[0], 1
    for count in range(2, len(chain) + 1):
        if count > used + PATIENCE:
            break
        if line := _as_one(chain[:count]):
            best, used = line, count
    return best, used


def _as_one(run: list[WallLine]) -> WallLine | None:
    longest = max(run, key=_length)
    for line in run:
        is_alike = line.kind == longest.kind and abs(line.thickness - longest.thickness) <= THICKNESS_TOLERANCE
        if not is_alike and _length(line) > 2 * STRAIGHT_TOLERANCE:
            return None
    points = [run[0].start, *(line.end for line in run)]
    if len(set(points)) < len(points):
        return None
    path, start, end = LineString(points), points[0], points[-1]
    if path.hausdorff_distance(LineString([start, end])) <= STRAIGHT_TOLERANCE:
        return replace(longest, start=start, end=end)
    middle = min(points[1:-1], key=lambda point: abs(math.dist(point, start) - math.dist(point, end)))
    bulge = bulge_through(start, middle, end)
    arc = LineString(arc_points(start, end, bulge))
    if len(run) > 2 and abs(bulge) <= MAX_BULGE and path.hausdorff_distance(arc) <= ARC_TOLERANCE:
        return replace(longest, start=start, end=end, bulge=bulge)
    return None


def _length(line: WallLine) -> float:
    return math.dist(line.start, line.end)
