"""Wall thickness by overlap with the maps (Lv et al. 2021, supplement, 2.3 and 2.4)."""

import cv2
import numpy as np

from ml.plan.arcs import arc_points
from ml.plan.graph import WallLine
from ml.recognition.classes import OPENINGS
from ml.recognition.maps import Maps, enlarged, sample
from ml.recognition.vectors.spaces import METRE

USUAL_WIDTH = 0.12 * METRE
SMALLEST_OPENING_AREA = 0.03 * METRE**2
THINNEST, THICKEST, STEP = 1.5, 1.2 * METRE, 0.25
# Faces that line up with their neighbours are worth more than a slightly better overlap.
LEAST_GAIN = 0.25


def pixel_wall_width(maps: Maps) -> float:
    """The median short side of the rectangles that fit the doors and windows, which are as deep as their walls."""
    mask = enlarged(maps.structure[list(OPENINGS)].sum(axis=0)) > 0.5
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sides = [cv2.minAreaRect(contour)[1] for contour in contours if cv2.contourArea(contour) > SMALLEST_OPENING_AREA]
    return float(np.median(np.min(sides, axis=1))) + 1 if sides else USUAL_WIDTH


def fit_thickness(line: WallLine, maps: Maps, wall_width: float) -> float:
    """Climbs from the pixel wall width to the thickness whose body overlaps the wall's pixels best."""
    path = np.array(arc_points(line.start, line.end, line.bulge)) @ [1, 1j]
    if line.kind != "solid" or abs(path[-1] - path[0]) < 2 * line.thickness + 0.3 * METRE:
        return line.thickness
    stations = np.linspace(0.15, 0.85, 9) * (len(path) - 1)
    steps = np.diff(path)[stations.astype(int)]
    middles, normals = np.interp(stations, np.arange(len(path)), path), 1j * steps / np.abs(steps)
    widths = np.arange(STEP, min(THICKEST, 2 * max(line.thickness, wall_width) + 4), STEP)
    across = (widths[:, None] - STEP / 2) / 2 * normals
    covered = (sample(maps.barrier, np.stack([middles + across, middles - across])) > 0.5).mean(
        axis=(0, 2)
    ).cumsum() * STEP
    overlaps = covered / (widths + covered[-1] - covered)
    best, traced = (int(np.abs(widths - width).argmin()) for width in (wall_width, line.thickness))
    while (
        better := max(range(max(best - 1, 0), min(best + 2, len(widths))), key=lambda i: (overlaps[i], i == best))
    ) != best:
        best = better
    return max(float(widths[best]), THINNEST) if overlaps[best] > overlaps[traced] + LEAST_GAIN else line.thickness
