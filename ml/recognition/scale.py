"""Estimates a floor's scale from its doors."""

import numpy as np

from ml.plan.document import Floor, Scale

USUAL_DOOR_METRES = 0.78
# Double doors, cupboards and hatches are told from ordinary doors by the first guess at the scale.
ORDINARY_DOOR_METRES = (0.55, 1.1)
# The first guess counts as this many doors, so that one odd door cannot decide.
FIRST_GUESS_WEIGHT = 3


def estimate_scale(floor: Floor) -> Scale:
    """`floor.scale` is the first guess."""
    guess = floor.scale.metres_per_unit
    narrowest, widest = ORDINARY_DOOR_METRES
    widths = [o.width for o in floor.openings if o.door_type == "standard" and narrowest < o.width * guess < widest]
    if widths:
        trust = len(widths) / (len(widths) + FIRST_GUESS_WEIGHT)
        guess *= (USUAL_DOOR_METRES / float(np.median(widths)) / guess) ** trust
    return Scale(metres_per_unit=guess, source="estimated")
