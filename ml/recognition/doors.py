"""Gives each door its kind of leaf, and reads its hinge and swing from the arc and leaf drawn beside it."""

import math
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.plan.document import Hinge, Opening, Side
from ml.plan.geometry import FloorGeometry
from ml.recognition.classes import LEAVES, SYMBOL_STRIDE
from ml.recognition.maps import Floats, Maps, sample, sample_layers

# A stroke this many grey levels darker than its ground counts in full.
CLEAR_STROKE = 30
ARC_ANGLES = np.radians(np.linspace(10, 80, 15))
LEAF_ANGLES = np.radians(np.arange(24, 95, 2))
RADII = np.linspace(0.8, 1.1, 9)
LEAST_EVIDENCE = 0.55
SURELY_SLIDING = 0.8
LEAST_LEAD = 0.08
HINGES: tuple[Hinge, ...] = ("start", "end")
SIDES: tuple[Side, ...] = ("left", "right")


def hang_doors(geometry: FloorGeometry, image: NDArray[np.uint8], maps: Maps) -> None:
    """The floor is in the image's pixels. A door whose drawing is unclear keeps no hinge or swing."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    strokes = np.minimum(
        cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8)) / np.float32(CLEAR_STROKE), 1
    )
    for door in geometry.floor.openings:
        if door.door_type == "standard":
            start, end = (complex(*point) for point in geometry.jambs(door).coords)
            beliefs = sample_layers(maps.leaves, np.linspace(start, end, 7)[1:-1], SYMBOL_STRIDE).mean(axis=1)
            door.leaf = LEAVES[beliefs.argmax()]
            if door.leaf != "sliding" or beliefs.max() < SURELY_SLIDING:
                _hang(door, start, end, geometry.walls[door.wall].thickness, strokes)


def _hang(door: Opening, start: complex, end: complex, thickness: float, strokes: Floats) -> None:
    evidence: dict[tuple[Hinge | None, Side], float] = {}
    for side, hinge in product(SIDES, (*HINGES, None)):
        turn = 1 if side == "right" else -1
        face = turn * 1j * (end - start) / abs(end - start) * thickness / 2
        reach = (end - start) * (1 if hinge else 0.5)
        leaves = {"start": (start, reach, turn), "end": (end, -reach, -turn)}
        evidence[hinge, side] = min(
            max(_leaf_evidence(jamb + face * depth, shut, way, strokes) for depth in (0, 1))
            for name, (jamb, shut, way) in leaves.items()
            if hinge in (name, None)
        )
    best, second = sorted(evidence, key=lambda choice: -evidence[choice])[:2]
    if evidence[best] > max(LEAST_EVIDENCE, evidence[second] + LEAST_LEAD):
        door.hinge, door.swing = best
        door.leaf = "swing" if door.hinge else "double"


def _leaf_evidence(hinge: complex, shut: complex, way: int, strokes: Floats) -> float:
    """From 0 to 1: how well a leaf at some angle, and the arc that its edge swept to get there, are drawn."""
    arcs = sample(strokes, hinge + shut * RADII[:, None] * np.exp(1j * way * ARC_ANGLES), stride=1)
    arcs = np.maximum(arcs[1:], arcs[:-1])
    swept = (LEAF_ANGLES[:, None] - math.radians(4) > ARC_ANGLES).astype(float)
    arc_evidence = (arcs @ swept.T / swept.sum(axis=1)).max(axis=0)
    spokes = hinge + shut * np.linspace(0.25, 0.85, 8) * np.exp(1j * way * LEAF_ANGLES[:, None])
    leaf_evidence = cv2.dilate(sample(strokes, spokes, stride=1).mean(axis=1), np.ones((3, 1), np.uint8)).ravel()
    # A short arc is easily matched by chance.
    return float(((0.6 * arc_evidence + 0.4 * leaf_evidence) * np.sin(LEAF_ANGLES) ** 0.25).max())
