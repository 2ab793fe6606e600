"""Centre lines for the outlined solid, each with the kind and thickness that the maps support."""

import cv2
import numpy as np
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from ml.plan.graph import WallLine
from ml.plan.skeleton.joints import link_strips
from ml.plan.skeleton.runs import merge_runs
from ml.plan.skeleton.strips import Strip, find_strips
from ml.recognition.classes import WORKING_METRES_PER_PIXEL, Structure
from ml.recognition.maps import Maps, sample_layers

# Below this belief in a barrier, a border between spaces is drawn as a divider.
DIVIDER_BELIEF = 0.3


def trace_walls(solid: BaseGeometry, maps: Maps, heading: complex) -> list[WallLine]:
    """`solid` is in pixels turned by 1 / `heading`; the lines are in the image's pixels."""
    unit = WORKING_METRES_PER_PIXEL
    in_metres = affinity.scale(solid, unit, unit, origin=(0, 0))
    links = link_strips(in_metres, find_strips(in_metres))
    lines = []
    for link in links:
        line = WallLine((link.start.real, link.start.imag), (link.end.real, link.end.imag), link.strip.thickness)
        points = np.linspace(link.strip.start, link.strip.end, 9) * heading / unit
        beliefs = sample_layers(maps.structure, points).mean(axis=1)
        barrier = float(beliefs[Structure.WALL :].sum())
        line.confidence = round(min(barrier, 1), 2)
        if barrier < DIVIDER_BELIEF:
            line.kind, line.thickness = "divider", 0
        elif beliefs[Structure.RAILING] > barrier / 2:
            line.kind = "railing"
        lines.append(line)
    lines = merge_runs(lines)
    for line in lines:
        start, end = (complex(*point) * heading / unit for point in (line.start, line.end))
        line.start, line.end, line.thickness = (start.real, start.imag), (end.real, end.imag), line.thickness / unit
    return lines
