"""The mesh that the OBJ and the GLB share: metres, y up."""

from ml.plan.materials import MATERIALS
from ml.plan.room_styles import ROOM_STYLES
from webapp.exports.model.building import storeys

__all__ = ["colour_of", "storeys"]

GLASS_OPACITY = 0.35
COLOURS = {name: material.built for name, material in MATERIALS.items()}
COLOURS |= {room_type: style.colour for room_type, style in ROOM_STYLES.items()}


def colour_of(material: str) -> tuple[list[float], float]:
    """Red, green and blue in sRGB, and the opacity, each from 0 to 1."""
    channels = [channel / 255 for channel in bytes.fromhex(COLOURS[material][1:])]
    return channels, GLASS_OPACITY if material == "glass" else 1
