"""Stands a symbol as such things stand: square to the nearest wall, and the way round that its shape says."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import shapely

from ml.plan.document import Symbol

SQUARED_WITHIN = math.radians(22)
FREE_STANDING = {"armchair", "car", "coffee_table", "dining_table", "sofa"}
# The log of depth over width, for the kinds that always have one shape. The network sees small boxes too square.
USUAL_STRETCHES = {"toilet": 0.5, "bed": 0.3, "bathtub": -0.75, "sofa": -0.85, "car": 0.85}
SHAPE_WEIGHT = 4.0


class SeenBox(NamedTuple):
    """The network's answer; `classes.BOX_MAPS` explains the stretch."""

    type: str
    centre: complex
    size: float
    stretch: complex
    facing: complex
    confidence: float


def posed(name: str, seen: SeenBox, walls: shapely.STRtree) -> Symbol:
    """`walls` indexes the centre lines that are long enough to give a direction."""
    axis = _wall_heading(walls, seen.centre)
    turn = cmath.phase(((seen.stretch / axis**2) ** 2 + 0.3 * (seen.facing / axis) ** 4) or 1) / 4
    if seen.type in FREE_STANDING and abs(turn) > SQUARED_WITHIN:
        axis *= cmath.rect(1, turn)
    ways = axis * 1j ** np.arange(4)
    stretches, usual = (seen.stretch / ways**2).real, USUAL_STRETCHES.get(seen.type, 0)
    scores = (seen.facing / ways).real + SHAPE_WEIGHT * usual * stretches
    best = scores.argmax()
    ratio = math.exp(((stretches[best] + usual) / 2 if usual else stretches[best]) / 2)
    return Symbol(
        id=name,
        type=seen.type,
        centre=(seen.centre.real, seen.centre.imag),
        width=seen.size / ratio,
        depth=seen.size * ratio,
        angle=math.degrees(cmath.phase(ways[best] / 1j)),
        origin="recognised",
        confidence=round(seen.confidence, 2),
    )


def _wall_heading(walls: shapely.STRtree, place: complex) -> complex:
    point = shapely.Point(place.real, place.imag)
    line = walls.geometries.item(walls.query_nearest(point)[0])
    station = line.project(point)
    start, end = shapely.get_coordinates(line.interpolate([max(station - 1, 0), station + 1])) @ [1, 1j]
    return complex(np.sign(end - start))
