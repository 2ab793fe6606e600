"""Makes boxes of furniture and fixtures from the symbol maps, in which every cell votes for the box that it is in."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from ml.plan.document import Symbol
from ml.plan.geometry import FloorGeometry, box_outline
from ml.recognition.classes import SYMBOL_STRIDE, SYMBOL_TYPES, WORKING_METRES_PER_PIXEL
from ml.recognition.maps import Maps
from ml.recognition.poses import SeenBox, posed

VOTING_BELIEF = 0.3
VOTE_REACH = 0.4  # of the box's size
LEAST_CONFIDENCE = 0.4
MOST_OVERLAP = 0.45
SHORTEST_GUIDE = 0.6 / WORKING_METRES_PER_PIXEL
ON_A_COUNTER = {"cooker", "basin"}


def find_symbols(geometry: FloorGeometry, maps: Maps) -> list[Symbol]:
    """Those that stand within the walls, the worktops first since others lie on them."""
    indoors = shapely.STRtree(geometry.faces)
    walls = shapely.STRtree([line for line in geometry.centre_lines.values() if line.length > SHORTEST_GUIDE])
    kept: list[tuple[Symbol, shapely.Polygon]] = []
    for seen in sorted(_voted(maps), key=lambda seen: -seen.confidence):
        if not len(indoors.query(shapely.Point(seen.centre.real, seen.centre.imag), "within")) or not len(walls):
            continue
        symbol = posed(f"s{len(kept) + 1}", seen, walls)
        box = box_outline(symbol)
        rivals = [other for rival, other in kept if not _may_overlap(symbol, rival) and box.intersects(other)]
        if all(box.intersection(other).area < MOST_OVERLAP * min(box.area, other.area) for other in rivals):
            kept.append((symbol, box))
    return sorted((symbol for symbol, _ in kept), key=lambda symbol: symbol.type != "counter")


def _may_overlap(first: Symbol, second: Symbol) -> bool:
    types = {first.type, second.type}
    return "counter" in types and bool(types & ON_A_COUNTER)


def _voted(maps: Maps) -> Iterator[SeenBox]:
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
            stretch, facing = complex(box[3], box[4]), complex(box[5], box[6])
            yield SeenBox(SYMBOL_TYPES[kinds[leader]], complex(centre), size, stretch, facing, confidence)
