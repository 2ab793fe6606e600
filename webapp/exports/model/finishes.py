"""The colour of each material in a model."""

from ml.plan.document import Element
from ml.plan.materials import MATERIALS
from ml.plan.room_styles import ROOM_STYLES

# What is only inferred is violet and can be seen through, unlike anything that a plan shows.
VIOLET = MATERIALS["inferred_wall"].built
INFERRED = {
    "inferred_wall": (VIOLET, 0.6),
    "inferred_fitting": ("#6f4fc9", 0.6),
    "inferred_floor": ("#f7f5fc", 1.0),
    "inferred_hatch": (VIOLET, 1.0),
}
FINISHES = {name: (material.built, 0.35 if name == "glass" else 1.0) for name, material in MATERIALS.items()}
FINISHES |= {room_type: (style.colour, 1.0) for room_type, style in ROOM_STYLES.items()} | INFERRED


def colour_of(material: str) -> tuple[list[float], float]:
    """Red, green and blue in sRGB, and the opacity, each from 0 to 1."""
    colour, opacity = FINISHES[material]
    return [channel / 255 for channel in bytes.fromhex(colour[1:])], opacity


def is_inferred(element: Element) -> bool:
    return element.origin == "inferred"
