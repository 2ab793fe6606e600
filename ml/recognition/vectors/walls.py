"""Centre lines for the outlined solid, tidied into the walls that a person would draw."""

import math
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from ml.plan.graph import WallLine
from ml.plan.skeleton.joints import Link, link_strips
from ml.plan.skeleton.runs import chains, merge_runs
from ml.plan.skeleton.strips import find_strips
from ml.recognition.classes import WORKING_METRES_PER_PIXEL, Structure
from ml.recognition.maps import Floats, Maps, sample_layers

# The skeleton works in metres, so lengths in this module are metres at the working scale.
UNIT = WORKING_METRES_PER_PIXEL
DIVIDER_BELIEF = 0.3
SURE_BELIEF = 0.7
SURE_SPUR_BELIEF = 0.62
CRUMB = 0.22
SHORTEST_SPUR = 0.16
SHORTEST_DIVIDER = 0.45
DOUBTFUL_WOBBLE = 0.1
ALIKE_THICKNESS = 0.07


def trace_walls(solid: BaseGeometry, maps: Maps, wall_width: float) -> list[WallLine]:
    """`solid` is in upright pixels (see `Maps.heading`); `wall_width` and the lines are in the image's pixels."""
    in_metres = affinity.scale(solid, UNIT, UNIT, origin=(0, 0))
    lines = _without_spurs([_line(link, maps) for link in link_strips(in_metres, find_strips(in_metres))], maps)
    lines = merge_runs([line for chain in chains(lines) for line in _tidied(chain, wall_width * UNIT)])
    for line in lines:
        start, end = (complex(*point) * maps.heading / UNIT for point in (line.start, line.end))
        line.start, line.end, line.thickness = (start.real, start.imag), (end.real, end.imag), line.thickness / UNIT
    return lines


def _beliefs(start: complex, end: complex, maps: Maps) -> Floats:
    points = (start + (end - start) * np.linspace(0.05, 0.95, 9)) * maps.heading / UNIT
    return np.asarray(sample_layers(maps.structure, points).mean(axis=1))


def _line(link: Link, maps: Maps) -> WallLine:
    beliefs = _beliefs(link.strip.start, link.strip.end, maps)
    barrier = min(float(beliefs[Structure.WALL :].sum()), 1)
    line = WallLine((link.start.real, link.start.imag), (link.end.real, link.end.imag), link.strip.thickness)
    line.confidence = round(barrier, 2)
    if barrier < DIVIDER_BELIEF:
        line.kind, line.thickness = "divider", 0
    elif beliefs[Structure.RAILING] > barrier * 0.4:
        line.kind = "railing"
    return line


def _length(*lines: WallLine) -> float:
    return sum(math.dist(line.start, line.end) for line in lines)


def _without_spurs(lines: list[WallLine], maps: Maps) -> list[WallLine]:
    """A line that ends in the open must be surely a wall, and more than a bump."""
    while True:
        degrees = Counter(point for line in lines for point in (line.start, line.end))
        kept = [line for line in lines if min(degrees[line.start], degrees[line.end]) > 1 or _stands_alone(line, maps)]
        if len(kept) == len(lines):
            return kept
        lines = kept


def _stands_alone(line: WallLine, maps: Maps) -> bool:
    if max(_length(line), line.thickness) < SHORTEST_SPUR:
        return False
    beliefs = _beliefs(complex(*line.start), complex(*line.end), maps)
    return bool(beliefs[Structure.WALL] + beliefs[Structure.WINDOW] > SURE_SPUR_BELIEF)


def _tidied(chain: list[WallLine], wall_width: float) -> list[WallLine]:
    """Evens out the lines between two junctions."""
    chain = _evened_slants(_without_odd_kinds(chain, wall_width))
    tidy = []
    for (kind, is_sure), group in groupby(chain, lambda line: (line.kind, (line.confidence or 0) > SURE_BELIEF)):
        run = list(group)
        if is_sure and kind != "railing":
            tidy += run
        else:
            longest = max(run, key=_length)
            path = LineString([run[0].start, *(line.end for line in run)]).simplify(DOUBTFUL_WOBBLE)
            tidy += [replace(longest, start=start, end=end) for start, end in pairwise((x, y) for x, y in path.coords)]
    return tidy


def _without_odd_kinds(chain: list[WallLine], wall_width: float) -> list[WallLine]:
    """A run too short to be a thing of its own continues its longer neighbour."""
    runs = [list(group) for _, group in groupby(chain, lambda line: line.kind)]
    for index, run in enumerate(runs):
        if _length(*run) < (SHORTEST_DIVIDER if run[0].kind == "divider" else CRUMB):
            neighbours = [line for other in runs[max(index - 1, 0) : index + 2] if other is not run for line in other]
            model = max(neighbours, key=_length, default=None)
            if model:
                run[:] = [replace(model, start=line.start, end=line.end) for line in run]
            elif run[0].kind == "divider":
                run[:] = [replace(line, kind="solid", thickness=wall_width) for line in run]
    return [line for run in runs for line in run]


def _evened_slants(chain: list[WallLine]) -> list[WallLine]:
    """The two faces of a slanted or curved wall are fitted apart, so its pieces vary in thickness when it does not."""
    slanted = [line for line in chain if line.kind == "solid" and min(np.abs(np.subtract(line.start, line.end))) > 1e-4]
    if slanted:
        usual = np.average([line.thickness for line in slanted], weights=[_length(line) for line in slanted])
        for line in slanted:
            if abs(line.thickness - usual) < ALIKE_THICKNESS:
                line.thickness = float(usual)
    return chain
