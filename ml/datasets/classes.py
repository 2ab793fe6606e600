"""The classes of each layer, and the area that each labelled thing takes. Masks and COCO number them alike."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import shapely
from shapely.geometry.base import BaseGeometry

from ml.datasets.layers import LAYER_OF_KIND
from ml.evaluation.drawings import Drawing, Item
from ml.plan.document import DoorType, LabelType, RoomType
from ml.plan.symbols import SYMBOLS

# A class's number is its place here, from 1.
CLASSES: dict[str, tuple[str, ...]] = {
    "rooms": get_args(RoomType),
    "walls": ("wall", "load_bearing_wall", "railing"),
    "openings": (*(f"{use}_door" for use in get_args(DoorType)), "window"),
    "symbols": tuple(SYMBOLS),
    "text": get_args(LabelType),
    "dimensions": ("dimension",),
}
THINNEST_PIXELS = 3


class Instance(NamedTuple):
    number: int
    area: BaseGeometry
    item: Item


def instances(drawing: Drawing, layer: str) -> Iterator[Instance]:
    """Cut to the picture. Lines are given their wall's thickness."""
    picture, names = shapely.box(0, 0, *drawing.data["image"]), CLASSES[layer]
    for item in drawing.items:
        if LAYER_OF_KIND[item.kind] == layer and item.kind != "divider":
            thickness = max(item.members.get("thickness", 0), THINNEST_PIXELS)
            area = item.shape if item.shape.area else item.shape.buffer(thickness / 2, cap_style="flat")
            if (inside := area.intersection(picture)).area:
                name = _class_name(item)
                yield Instance(1 + names.index(name if name in names else "other"), inside, item)


def polygons(area: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shapely.get_parts(area)) if part.area]  # a repaired shape may nest


def _class_name(item: Item) -> str:
    if item.kind == "door":
        return f"{item.type}_door"
    return "load_bearing_wall" if item.members.get("load_bearing") else item.type or item.kind
