"""The structure network's answer for one image. Coordinates are that image's pixels, from its top left corner."""

from dataclasses import dataclass, fields
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ml.recognition.classes import STRUCTURE_STRIDE, WORKING_METRES_PER_PIXEL, Structure

Floats = NDArray[np.float32]
Points = NDArray[np.complexfloating]  # x + iy


@dataclass(frozen=True)
class Maps:
    structure: Floats  # (7, H/2, W/2) probabilities
    end_points: Floats  # (2, H/2, W/2)
    room_types: Floats  # (16, H/8, W/8) probabilities
    zoom: Floats  # (1, H/16, W/16)
    symbols: Floats  # (15, H/8, W/8) probabilities
    boxes: Floats  # (7, H/8, W/8)
    leaves: Floats  # (4, H/8, W/8) probabilities

    def mean_with(self, other: "Maps") -> "Maps":
        return Maps(*((getattr(self, part.name) + getattr(other, part.name)) / 2 for part in fields(self)))

    @cached_property
    def barrier(self) -> Floats:
        """(H/2, W/2): how likely each place is to part two spaces, as a wall, an opening or a railing."""
        return np.asarray(self.structure[Structure.WALL :].sum(axis=0), np.float32)

    @cached_property
    def metres_per_pixel(self) -> float:
        """The network's own feel for the scale, taken where it sees walls."""
        weights = cv2.resize(self.barrier**2, self.zoom.shape[:0:-1], interpolation=cv2.INTER_AREA) + 1e-6
        return WORKING_METRES_PER_PIXEL * float(np.exp(np.average(self.zoom[0], weights=weights)))

    @cached_property
    def tilt(self) -> float:
        """The radians, within an eighth of a turn, by which most walls are off the axes."""
        smooth = cv2.GaussianBlur(self.barrier, (0, 0), 1.5)
        slopes = cv2.Scharr(smooth, -1, 1, 0) + 1j * cv2.Scharr(smooth, -1, 0, 1)
        slopes = slopes[np.abs(slopes) > 2]
        angles, weights = np.angle(slopes**4), np.abs(slopes)
        counts, edges = np.histogram(angles, 90, (-np.pi, np.pi), weights=weights)
        counts = ndimage.gaussian_filter1d(counts, 1, mode="wrap")
        # A round house has no direction of its own.
        if counts.max() <= 2.5 * counts.mean():
            return 0.0
        peak = edges[counts.argmax()] + np.pi / 90
        for _ in range(4):
            offsets = np.angle(np.exp(1j * (angles - peak)))
            peak += np.average(offsets, weights=weights * np.exp(-((offsets / 0.2) ** 2)))
        return float(peak / 4)

    @property
    def heading(self) -> complex:
        """Divide the image's points by this to stand the plan upright."""
        return complex(np.exp(1j * self.tilt))


def sample(layer: Floats, points: Points, stride: int = STRUCTURE_STRIDE) -> Floats:
    """Bilinear values of one (h, w) map at points of any shape."""
    return np.asarray(sample_layers(layer[None], points, stride)[0])


def sample_layers(layers: Floats, points: Points, stride: int = STRUCTURE_STRIDE) -> Floats:
    """OpenCV takes fewer than 32,767 points at once."""
    places = (points / stride - (0.5 + 0.5j)).astype(np.complex64).reshape(1, -1, 1).view(np.float32)
    values = [cv2.remap(layer, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) for layer in layers]
    return np.array(values, np.float32).reshape(len(layers), *points.shape)


def enlarged(layer: Floats) -> Floats:
    """A structure map at the image's own size."""
    return np.asarray(cv2.resize(layer, None, fx=STRUCTURE_STRIDE, fy=STRUCTURE_STRIDE), np.float32)
