"""The slab under each room. An inferred room's is hatched."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.geometry import FloorGeometry
from ml.plan.room_styles import display_name
from webapp.exports.model.finishes import is_inferred
from webapp.exports.model.solid import SLAB, Parts, Solid, prisms
from webapp.exports.names import plain

STRIPE_PITCH = 0.4
STRIPE_SHARE = 0.25
STRIPE_HEIGHT = 0.005
MOST_STRIPES = 60


def room_floors(geometry: FloorGeometry) -> Iterator[Solid]:
    outlines = shapely.to_wkb(np.array([shape.outline for shape in geometry.rooms], object))
    for number, (shape, outline) in enumerate(zip(geometry.rooms, outlines, strict=True), 1):
        room = shape.room
        parts = _slab(outline, "inferred_floor" if is_inferred(room) else room.type)
        yield Solid(f"room {number} {plain(display_name(room))}", parts, is_inferred(room))


@lru_cache(maxsize=1024)
def _slab(wkb: bytes, material: str) -> Parts:
    """Cached, since an edit leaves most rooms as they were."""
    outline = shapely.from_wkb(wkb)
    slab = prisms(material, [outline], -SLAB, 0)
    if material != "inferred_floor":
        return slab
    return slab + prisms("inferred_hatch", [outline.intersection(_stripes(outline)).buffer(0)], 0, STRIPE_HEIGHT)


def _stripes(outline: BaseGeometry) -> shapely.MultiPolygon:
    """Diagonal, along lines of constant x + y, and over the whole outline."""
    left, top, right, bottom = outline.bounds
    pitch = max(math.sqrt(2) * STRIPE_PITCH, (right - left + bottom - top) / MOST_STRIPES)
    width = STRIPE_SHARE * pitch
    stripes = [
        Polygon([(at - top, top), (at + width - top, top), (at + width - bottom, bottom), (at - bottom, bottom)])
        for at in pitch * np.arange((left + top) // pitch, (right + bottom) / pitch)
    ]
    return shapely.MultiPolygon(stripes)
