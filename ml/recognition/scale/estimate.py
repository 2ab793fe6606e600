"""Estimates a floor's scale from its doors."""

from collections import Counter

import numpy as np

from ml.plan.document import Scale
from ml.plan.geometry import FloorGeometry
from ml.recognition.contents import fill_spaces

USUAL_DOOR_METRES = 0.78
# Double doors, cupboards and hatches are told from ordinary doors by the first guess at the scale.
ORDINARY_DOOR_METRES = (0.55, 1.1)
# The first guess counts as this many doors, so that one odd door cannot decide.
FIRST_GUESS_WEIGHT = 3
SMALLEST_ROOM_METRES = 1.3  # square
USUAL_ERROR = 0.1


def estimate_scale(geometry: FloorGeometry) -> Scale:
    """The floor's scale is the first guess, which the network makes from everything drawn, fixtures included."""
    guess = geometry.floor.scale.metres_per_unit
    narrowest, widest = ORDINARY_DOOR_METRES
    rooms = [space for space in fill_spaces(geometry, []) if space.outline.area * guess**2 > SMALLEST_ROOM_METRES]
    doors = [o for space in rooms for o in space.openings if o.door_type == "standard"]
    # A door between two rooms is listed twice; front doors are wider, and cupboard doors of any width.
    sides = Counter(door.id for door in doors)
    widths = [door.width for door in doors if sides[door.id] == 2 and narrowest < door.width * guess < widest]
    if widths:
        trust = len(widths) / (len(widths) + 2 * FIRST_GUESS_WEIGHT)
        guess *= (USUAL_DOOR_METRES / float(np.median(widths)) / guess) ** trust
    return Scale(metres_per_unit=guess, source="estimated", uncertainty=USUAL_ERROR)
