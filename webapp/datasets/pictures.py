"""Labels as the browser draws them over their page."""

import math
from typing import Any, get_args

import shapely
from pydantic import Field

from ml.datasets.classes import polygons
from ml.datasets.corrections import unchanged
from ml.datasets.layers import LAYER_OF_KIND, Labels, Layer, layers_of
from ml.evaluation.drawings import Drawing, Item
from ml.plan.document import Model, Point, PrintedSource

MEASURED = (*get_args(PrintedSource), "manual")


class LabelShape(Model):
    layer: Layer
    kind: str
    type: str
    lines: list[list[Point]] = Field(description="Its rings, or its line, in the page's pixels.")
    middle: Point
    words: str = Field(description="What a text or a dimension says.")
    metres: tuple[float, float] | None = Field(description="A room's length and width, if the scale is measured.")
    is_changed: bool = Field(description="Whether the other side of a comparison lacks it.")


class LabelledPage(Model):
    image_url: str
    width: int
    height: int
    layers: list[Layer] = Field(description="Those that can count as labels on this page.")
    corrected: list[LabelShape]
    machine: list[LabelShape] | None


def labelled_page(image_url: str, labels: Labels, machine: Labels | None = None) -> dict[str, Any]:
    corrected, found = Drawing(labels), Drawing(machine) if machine else None
    return LabelledPage(
        image_url=image_url,
        width=labels["image"][0],
        height=labels["image"][1],
        layers=layers_of(labels),
        corrected=_shapes(corrected, found),
        machine=_shapes(found, corrected) if found else None,
    ).model_dump(mode="json")


def _shapes(drawing: Drawing, other: Drawing | None) -> list[LabelShape]:
    scale = drawing.data["metres_per_pixel"] if drawing.data.get("scale_source") in MEASURED else None
    same = unchanged(drawing, other) if other else [True] * len(drawing.items)
    return [_shape(item, scale, not is_same) for item, is_same in zip(drawing.items, same, strict=True)]


def _shape(item: Item, scale: float | None, is_changed: bool) -> LabelShape:
    lines = shapely.get_rings(polygons(item.shape)) if item.shape.area else [item.shape]
    metres = item.members.get("metres")
    return LabelShape(
        layer=LAYER_OF_KIND[item.kind],
        kind=item.kind,
        type=item.type,
        lines=[[(x, y) for x, y in shapely.get_coordinates(line).round(1).tolist()] for line in lines],
        middle=_middle(item),
        words=f"{metres:g} m" if metres else item.members.get("text", ""),
        metres=_sides(item, scale) if scale and item.kind == "room" and item.shape.area else None,
        is_changed=is_changed,
    )


def _middle(item: Item) -> Point:
    x, y = item.members.get("anchor") or item.shape.centroid.coords[0]
    return x, y


def _sides(room: Item, scale: float) -> tuple[float, float]:
    first, second, third = shapely.get_coordinates(room.shape.oriented_envelope)[:3] * scale
    width, length = sorted((math.dist(first, second), math.dist(second, third)))
    return length, width
