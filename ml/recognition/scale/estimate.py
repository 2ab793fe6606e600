"""Estimates a floor's scale from its doors and fixtures."""

import math
import statistics

import numpy as np

from ml.plan.document import Floor, Scale

USUAL_ERROR = 0.1
# In metres: the usual size, and the range that tells ordinary ones from double doors, hatches and islands.
DOOR_WIDTH, DOOR_WIDTHS = 0.8, (0.55, 1.15)
DEPTHS, DEPTH_RANGE = {"counter": 0.62, "bathtub": 0.75}, (0.45, 0.9)
# Each kind counts about as much as the first guess, once there are a few of it.
KIND_WEIGHT, FEW = 1.2, 1.5


def estimate_scale(floor: Floor) -> Scale:
    """The floor's scale is the first guess, which the network makes from everything drawn."""
    guess = floor.scale.metres_per_unit
    # A door whose leaf and arc were matched has a sure width.
    kinds = [(DOOR_WIDTH, DOOR_WIDTHS, [door.width for door in floor.openings if door.hinge])]
    kinds += [
        (depth, DEPTH_RANGE, [s.depth for s in floor.symbols if s.type == kind]) for kind, depth in DEPTHS.items()
    ]
    scales, weights = [guess], [1.0]
    for usual, (least, most), sizes in kinds:
        if ordinary := [size for size in sizes if least < size * guess < most]:
            scales.append(usual / statistics.median(ordinary))
            weights.append(KIND_WEIGHT * len(ordinary) / (len(ordinary) + FEW))
    scale = math.exp(np.average(np.log(scales), weights=weights))
    return Scale(metres_per_unit=scale, source="estimated", uncertainty=USUAL_ERROR)
