"""The parts of a plan that a person can vouch for one by one."""

from collections.abc import Collection
from typing import Any, Literal, get_args

Layer = Literal["rooms", "walls", "openings", "symbols", "text", "dimensions", "scale"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
LAYER_OF_KIND: dict[str, Layer] = {
    "room": "rooms", "divider": "rooms", "wall": "walls", "railing": "walls", "door": "openings", "window": "openings",
    "symbol": "symbols", "text": "text", "dimension": "dimensions",
}  # fmt: skip

Labels = dict[str, Any]  # plan GeoJSON, in an image's pixels


def only(labels: Labels, layers: Collection[str]) -> Labels:
    """Without the other layers, so that no reader can take them for labels."""
    dropped = () if "scale" in layers else ("metres_per_pixel", "scale_source")
    return {name: value for name, value in labels.items() if name not in dropped} | {
        "covers": [layer for layer in LAYERS if layer in layers and layer != "scale"],
        "features": [part for part in labels["features"] if LAYER_OF_KIND[part["properties"]["kind"]] in layers],
    }


def layers_of(labels: Labels) -> list[Layer]:
    """The scale is no layer of `covers`: it is a label if it is there."""
    return [*labels["covers"], "scale"] if "metres_per_pixel" in labels else labels["covers"]
