"""What a person changed in the machine's result."""

import math
from collections import Counter
from typing import NamedTuple

import shapely

from ml.datasets.layers import LAYER_OF_KIND, Labels, layers_of
from ml.evaluation.drawings import Drawing, Item

SAME_PLACE_PIXELS = 1.0
SAME_SCALE = 0.01
# A door's hinge is named after its wall's direction, which an edit elsewhere may reverse.
COMPARED_MEMBERS = ("kind", "type", "leaf", "text", "metres")


class Tally(NamedTuple):
    kept: int
    before: int
    after: int


def unchanged(drawing: Drawing, other: Drawing) -> list[bool]:
    """For each item of the drawing, whether the other has its like in the same place."""
    index = shapely.STRtree([item.shape for item in other.items])
    return [
        any(_is_same(item, other.items[near]) for near in index.query(item.shape, "dwithin", SAME_PLACE_PIXELS))
        for item in drawing.items
    ]


def tally_corrections(machine: Labels, corrected: Labels) -> dict[str, Tally]:
    """For each layer that the correction vouches for."""
    drawings = _counted(machine), _counted(corrected)
    before, after = ([LAYER_OF_KIND[item.kind] for item in drawing.items] for drawing in drawings)
    kept = Counter(layer for layer, is_same in zip(before, unchanged(*drawings), strict=True) if is_same)
    tallies: dict[str, Tally] = {}
    for layer in layers_of(corrected):
        if layer == "scale":
            is_kept = math.isclose(machine["metres_per_pixel"], corrected["metres_per_pixel"], rel_tol=SAME_SCALE)
            tallies[layer] = Tally(int(is_kept), 1, 1)
        else:
            tallies[layer] = Tally(min(kept[layer], after.count(layer)), before.count(layer), after.count(layer))
    return tallies


def _counted(labels: Labels) -> Drawing:
    """A divider that moves shows in its two rooms."""
    return Drawing({"features": [part for part in labels["features"] if part["properties"]["kind"] != "divider"]})


def _is_same(first: Item, second: Item) -> bool:
    if any(first.members.get(name) != second.members.get(name) for name in COMPARED_MEMBERS):
        return False
    return bool(shapely.hausdorff_distance(first.shape, second.shape) <= SAME_PLACE_PIXELS)
