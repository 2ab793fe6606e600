"""Reads a partial plan given as the 14-channel masks of Hosseini and Furukawa (docs/formats.md)."""

import io
import math
import struct
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.lib.format import read_array
from numpy.typing import NDArray
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from ml.plan.document import DoorType, RoomType
from ml.plan.geojson import GeoJSONError

# In the order of the channels, with the usual area of each in square metres, which an unknown scale is estimated from.
ROOMS: dict[RoomType, float] = {
    "living_room": 18, "kitchen": 8, "bedroom": 9.5, "bathroom": 2.2, "balcony": 4, "corridor": 4, "japanese_room": 9.5,
    "washroom": 2.5, "toilet": 1.1, "closet": 0.9,
}  # fmt: skip
DOORS: tuple[DoorType, ...] = ("standard", "entrance", "closet", "open")
CHANNELS = len(ROOMS) + len(DOORS)
MOST_BYTES = 400_000_000  # unpacked
MOST_SHAPES = 200
MOST_ARRAYS = 100
DOOR_METRES, SMALLEST_ROOM_SQUARE_METRES, DETAIL_METRES = 0.75, 0.1, 0.05
FARTHEST_DOOR_METRES = 0.5
NOT_MASKS = 'This is not an .npz file with a numeric array "masks". Pickled arrays are never read.'
# What zipfile and NumPy raise for a damaged file. An array's header is parsed as Python.
DAMAGE = (
    ValueError, TypeError, LookupError, OSError, EOFError, MemoryError, RuntimeError, OverflowError, SyntaxError,
    struct.error, tokenize.TokenError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


class MasksError(GeoJSONError):
    """The message is written for the user."""


def is_masks(data: bytes) -> bool:
    """Whether it is a zip that lists NumPy arrays."""
    return data.startswith(b"PK") and b".npy" in data[-4096:]


def masks_to_geojson(data: bytes) -> dict[str, Any]:
    """Rooms and doors, in the masks' pixels."""
    masks, metres_per_pixel = _load(data)
    shapes = [(channel, shape) for image in masks for channel in range(CHANNELS) for shape in _outlines(image[channel])]
    rooms = [(list(ROOMS)[channel], shape) for channel, shape in shapes if channel < len(ROOMS)]
    if not rooms or len(shapes) > MOST_SHAPES:
        raise MasksError(f"These masks must hold at least one room, and at most {MOST_SHAPES} rooms and doors.")
    pixel = metres_per_pixel or math.sqrt(sum(ROOMS[name] for name, _ in rooms) / sum(shape.area for _, shape in rooms))
    rooms = [
        (name, shapely.Polygon(shape.exterior.simplify(max(1.0, DETAIL_METRES / pixel)).coords))
        for name, shape in rooms
        if shape.area * pixel**2 > SMALLEST_ROOM_SQUARE_METRES
    ]
    features = [_feature("room", name, shape) for name, shape in rooms]
    for channel, shape in shapes:
        if channel >= len(ROOMS) and rooms:
            features.append(
                _feature("door", DOORS[channel - len(ROOMS)], _jambs(shape, [room for _, room in rooms], pixel))
            )
    source = "manual" if metres_per_pixel else "estimated"
    return {"type": "FeatureCollection", "metres_per_pixel": pixel, "scale_source": source, "features": features}


def open_masks(data: bytes) -> zipfile.ZipFile:
    """Checks what can be checked without unpacking."""
    # Counted in the bytes, since zipfile would take seconds to list a million entries.
    if data.count(b"PK\x01\x02") > MOST_ARRAYS:
        raise MasksError(f"This .npz file has more than {MOST_ARRAYS} arrays.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE as error:
        raise MasksError(NOT_MASKS) from error
    # zipfile puts no bound on what the other methods inflate.
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise MasksError(NOT_MASKS)
    if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
        raise MasksError(f"These masks unpack to more than {MOST_BYTES // 10**6} MB. Save them as booleans.")
    return archive


def _load(data: bytes) -> tuple[NDArray[Any], float | None]:
    """(images, channels, height, width), and the scale."""
    with open_masks(data) as archive:
        try:
            masks, metres_per_pixel = read_array(archive.open("masks.npy"), allow_pickle=False), None
            if (name := "metres_per_pixel.npy") in archive.namelist():
                metres_per_pixel = float(read_array(archive.open(name), allow_pickle=False).item())
        except DAMAGE as error:
            raise MasksError(NOT_MASKS) from error
    if masks.dtype.kind not in "biuf" or masks.ndim not in (3, 4) or CHANNELS not in (masks.shape[-1], masks.shape[-3]):
        raise MasksError(f"The masks must be numbers, shaped ([N,] {CHANNELS}, H, W) or ([N,] H, W, {CHANNELS}).")
    if metres_per_pixel is not None and not 1e-4 < metres_per_pixel < 1:
        raise MasksError("metres_per_pixel must be between 0.0001 and 1.")
    masks = masks if masks.ndim == 4 else masks[None]
    if len(masks) > MOST_SHAPES:
        raise MasksError(f"These masks have more than {MOST_SHAPES} images.")
    return masks if masks.shape[1] == CHANNELS else np.moveaxis(masks, -1, 1), metres_per_pixel


def _outlines(mask: NDArray[Any]) -> Iterator[shapely.Polygon]:
    if not (is_set := mask > 0.5).any():
        return
    contours, _ = cv2.findContours(np.ascontiguousarray(is_set, np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if len(contours) > MOST_SHAPES:
        raise MasksError(f"A channel of these masks has more than {MOST_SHAPES} separate shapes.")
    for contour in contours:
        # Contours run through the middles of pixels, and cut each inner corner.
        points = contour[:, 0] + 0.5
        steps = np.roll(points, -1, axis=0) - points
        corners = np.where((steps[:, :1] * steps[:, 1:] > 0), steps * (1, 0), steps * (0, 1)) * (
            np.abs(steps) == 1
        ).all(1, keepdims=True)
        ring = np.stack([points, points + corners], axis=1).reshape(-1, 2)
        rim = shapely.LineString([*ring, ring[0]]).buffer(0.5, cap_style="square", join_style="mitre")
        yield shapely.Polygon(max(shapely.get_parts(rim), key=lambda part: part.area).exterior)


def _jambs(door: shapely.Polygon, rooms: list[shapely.Polygon], pixel: float) -> shapely.LineString:
    """Along the nearest side of a room. The paper marks a door with a dot, which gets the usual width."""
    rings = [shapely.get_coordinates(room) for room in rooms]
    sides = [shapely.LineString(ends) for ring in rings for ends in pairwise(ring)]
    side = sides[shapely.distance(sides, door.centroid).argmin()]
    if side.distance(door.centroid) * pixel > FARTHEST_DOOR_METRES:
        raise MasksError(f"The door at pixel ({door.centroid.x:.0f}, {door.centroid.y:.0f}) is not beside any room.")
    start, end = shapely.get_coordinates(side)
    along, middle = (end - start) / side.length, shapely.get_coordinates(door.centroid)[0]
    width = float(np.ptp(shapely.get_coordinates(door) @ along))
    width = min(side.length, width if width * pixel > DOOR_METRES / 2 else DOOR_METRES / pixel)
    station = float((middle - start) @ along)
    middle += along * (min(max(station, width / 2), side.length - width / 2) - station)
    return shapely.LineString([middle - along * width / 2, middle + along * width / 2])


def _feature(kind: str, name: str, shape: BaseGeometry) -> dict[str, Any]:
    return {"type": "Feature", "properties": {"kind": kind, "type": name}, "geometry": mapping(shape)}
