"""A layer as a picture whose pixels are class numbers."""

import colorsys
import io
from collections import defaultdict

import cv2
import numpy as np
import shapely
from PIL import Image

from ml.datasets.classes import CLASSES, instances, polygons
from ml.evaluation.drawings import Drawing

MASK_LAYERS = ("rooms", "walls", "openings")
SHIFT = 4
GOLDEN_SHARE = 0.382
# Only for people who open the file: black, then hues far apart.
PALETTE = bytes(3) + bytes(
    round(255 * part)
    for number in range(max(len(CLASSES[layer]) for layer in MASK_LAYERS))
    for part in colorsys.hsv_to_rgb(number * GOLDEN_SHARE % 1, 0.6, 1)
)


def mask_png(drawing: Drawing, layer: str) -> bytes:
    width, height = drawing.data["image"]
    mask, areas = np.zeros((height, width), np.uint8), defaultdict(list)
    for instance in instances(drawing, layer):
        areas[instance.number].append(instance.area)
    for number, parts in areas.items():
        # OpenCV fills every pixel that an edge touches, so the edges are drawn in by half a pixel.
        whole = shapely.union_all(shapely.buffer(parts, 0.01, join_style="mitre"))
        for polygon in polygons(whole.buffer(-0.5, join_style="mitre")):
            rings = [(shapely.get_coordinates(ring) - 0.5) * (1 << SHIFT) for ring in shapely.get_rings(polygon)]
            cv2.fillPoly(mask, [ring.round().astype(np.int32) for ring in rings], (number,), cv2.LINE_8, SHIFT)
    picture, file = Image.fromarray(mask), io.BytesIO()
    picture.putpalette(PALETTE)
    picture.save(file, "PNG", bits=8, compress_level=3)
    return file.getvalue()
