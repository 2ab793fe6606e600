"""Makes boxes of furniture and fixtures from the symbol maps, in which every cell votes for the box that it is in."""

import cmath
import math
from collections.abc import Iterator

import numpy as np
import shapely

from ml.plan.document import Symbol
from ml.plan.geometry import FloorGeometry, box_outline
from ml.recognition.classes import SYMBOL_STRIDE, SYMBOL_TYPES, WORKING_METRES_PER_PIXEL
from ml.recognition.maps import Maps

VOTING_BELIEF = 0.3
VOTE_REACH = 0.4  # of the box's size
LEAST_CONFIDENCE = 0.4
MOST_OVERLAP = 0.45
SQUARED_WITHIN = math.radians(22)
SHORTEST_GUIDE = 0.9 / WORKING_METRES_PER_PIXEL
FREE_STANDING = {"armchair", "car", "dining_table", "sofa"}
ON_A_COUNTER = {"cooker", "basin"}


def find_symbols(geometry: FloorGeometry, maps: Maps) -> list[Symbol]:
    """Those that stand within the walls, the worktops first since others lie on them."""
    indoors = shapely.STRtree(geometry.faces)
    kept: list[tuple[Symbol, shapely.Polygon]] = []
    for symbol in sorted(_voted(maps, geometry), key=lambda symbol: -(symbol.confidence or 0)):
        box = box_outline(symbol)
        rivals = [other for rival, other in kept if not _may_overlap(symbol, rival) and box.intersects(other)]
        is_clear = all(box.intersection(other).area < MOST_OVERLAP * min(box.area, other.area) for other in rivals)
        if is_clear and len(indoors.query(box.centroid, "within")):
            symbol.id = f"s{len(kept) + 1}"
            kept.append((symbol, box))
    return sorted((symbol for symbol, _ in kept), key=lambda symbol: symbol.type != "counter")


def _may_overlap(first: Symbol, second: Symbol) -> bool:
    types = {first.type, second.type}
    return "counter" in types and bool(types & ON_A_COUNTER)


def _voted(maps: Maps, geometry: FloorGeometry) -> Iterator[Symbol]:
    walls = shapely.STRtree([line for line in geometry.centre_lines.values() if line.length > SHORTEST_GUIDE])
    rows, columns = np.nonzero(maps.symbols[1:].max(axis=0) > VOTING_BELIEF)
    beliefs, boxes = maps.symbols[1:, rows, columns], maps.boxes[:, rows, columns]
    kinds, strengths = beliefs.argmax(axis=0), beliefs.max(axis=0)
    cells = (columns + 0.5 + 1j * (rows + 0.5)) * SYMBOL_STRIDE
    centres = cells + (boxes[0] + 1j * boxes[1]) / WORKING_METRES_PER_PIXEL
    sizes = np.exp(boxes[2]) / WORKING_METRES_PER_PIXEL
    is_free = np.ones(len(rows), bool)
    for leader in np.argsort(-strengths):
        if not is_free[leader]:
            continue
        centre = centres[leader]
        for _ in range(2):
            voters = is_free & (kinds == kinds[leader]) & (np.abs(centres - centre) <= VOTE_REACH * sizes[leader])
            voters[leader] = True
            centre = np.average(centres[voters], weights=strengths[voters])
        is_free &= ~voters
        box = np.average(boxes[:, voters], axis=1, weights=strengths[voters])
        size = math.exp(box[2]) / WORKING_METRES_PER_PIXEL
        filled = min(1, voters.sum() * SYMBOL_STRIDE**2 / size**2)
        confidence = float(strengths[voters].mean() * math.sqrt(filled))
        if confidence > LEAST_CONFIDENCE:
            stretch = complex(box[3], box[4])
            kind, heading = SYMBOL_TYPES[kinds[leader]], _wall_heading(walls, centre) or maps.heading
            facing = _facing(stretch, complex(box[5], box[6]), heading, kind in FREE_STANDING)
            ratio = math.exp((stretch / facing**2).real / 2)
            yield Symbol(
                id="",
                type=kind,
                centre=(centre.real, centre.imag),
                width=size / ratio,
                depth=size * ratio,
                angle=math.degrees(cmath.phase(facing / 1j)),
                origin="recognised",
                confidence=round(confidence, 2),
            )


def _wall_heading(walls: shapely.STRtree, place: complex) -> complex:
    """The direction of the nearest wall; 0 if there is none."""
    point = shapely.Point(place.real, place.imag)
    if (index := walls.nearest(point)) is None:
        return 0
    line = walls.geometries[index]
    station = line.project(point)
    start, end = shapely.get_coordinates(line.interpolate([max(station - 1, 0), station + 1])) @ [1, 1j]
    return complex(np.sign(end - start))


def _facing(stretch: complex, facing: complex, heading: complex, may_turn: bool) -> complex:
    """The wall is surer than the box's long axis, and that is surer than its front, which picks one of four ways."""
    turn = cmath.phase(((stretch / heading**2) ** 2 + 0.3 * (facing / heading) ** 4) or 1) / 4
    axis = heading * cmath.rect(1, turn if may_turn and abs(turn) > SQUARED_WITHIN else 0)
    return max((axis * 1j**quarter for quarter in range(4)), key=lambda way: (facing / way).real)
