"""Finds where the drawing is on a page, how it is tilted and how large it is drawn, and cuts it out to suit."""

import cmath
import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from ml.plan.transform import Matrix
from ml.recognition.classes import INPUT_MULTIPLE, STRUCTURE_STRIDE, WORKING_METRES_PER_PIXEL, Structure
from ml.recognition.contrast import even_contrast
from ml.recognition.maps import Maps

FIRST_LOOK_PIXELS = 560 * 560
MOST_PIXELS = 1600 * 1600
LONGEST_SIDE = 3200
WHITE_BORDER = 16
MARGIN_METRES = 1.5
SMALLEST_TILT = math.radians(0.4)
SMALLEST_PART = 0.04  # of the largest part's area


@dataclass(frozen=True)
class Frame:
    """A view of the page: the view's point z is the page's point `origin + z * step`."""

    origin: complex
    step: complex
    width: int
    height: int

    @classmethod
    def around(cls, centre: complex, size: complex, step: complex) -> Self:
        """`size` is in the page's pixels. The step grows where the view would be too large."""
        least = max(math.sqrt(size.real * size.imag / MOST_PIXELS), max(size.real, size.imag) / LONGEST_SIDE)
        step *= max(1, least / abs(step))
        width, height = (
            INPUT_MULTIPLE * math.ceil((side / abs(step) + 2 * WHITE_BORDER) / INPUT_MULTIPLE)
            for side in (size.real, size.imag)
        )
        return cls(centre - complex(width, height) / 2 * step, step, width, height)

    @classmethod
    def whole(cls, width: int, height: int) -> Self:
        size = complex(width, height)
        return cls.around(size / 2, size, math.sqrt(width * height / FIRST_LOOK_PIXELS))

    @property
    def to_page(self) -> Matrix:
        return self.step.real, -self.step.imag, self.step.imag, self.step.real, self.origin.real, self.origin.imag

    def cut(self, page: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The view's pixels, with even contrast, and white where it leaves the page."""
        corners = self.origin + self.step * np.array(
            [0, self.width, 1j * self.height, complex(self.width, self.height)]
        )
        left, top = max(0, math.floor(corners.real.min())), max(0, math.floor(corners.imag.min()))
        part = page[top : math.ceil(corners.imag.max()), left : math.ceil(corners.real.max())]
        sides = np.array(part.shape[1::-1])
        new_sides = np.maximum(np.round(sides / abs(self.step)), 1).astype(int)
        method = cv2.INTER_AREA if abs(self.step) > 1 else cv2.INTER_CUBIC
        part = even_contrast(np.asarray(cv2.resize(part, new_sides.tolist(), interpolation=method), np.uint8))
        # OpenCV counts from pixel centres.
        first = self.origin + self.step * (0.5 + 0.5j) - complex(left, top)
        to_part = np.array(
            [[self.step.real, -self.step.imag, first.real], [self.step.imag, self.step.real, first.imag]]
        )
        to_part = to_part * (new_sides / sides)[:, None] - [0, 0, 0.5]
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        view = cv2.warpAffine(part, to_part, (self.width, self.height), flags=flags, borderValue=(255, 255, 255))
        return np.asarray(view, np.uint8)

    def closer(self, maps: Maps) -> "Frame | None":
        """The view, upright and at the working scale, of the drawing that `maps` found in this one."""
        drawn = (maps.structure[Structure.OUTSIDE] < 0.6).view(np.uint8)
        count, parts, statistics, _ = cv2.connectedComponentsWithStats(drawn)
        if count == 1:
            return None
        areas = statistics[:, cv2.CC_STAT_AREA] * (np.arange(count) > 0)
        rows, columns = np.nonzero((areas >= SMALLEST_PART * areas.max())[parts])
        heading = self.step / abs(self.step) * cmath.rect(1, maps.tilt)
        heading = heading if abs(cmath.phase(heading)) > SMALLEST_TILT else 1
        points = (self.origin + self.step * (columns + 0.5 + 1j * (rows + 0.5)) * STRUCTURE_STRIDE) / heading
        low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
        page_pixels_per_metre = abs(self.step) / maps.metres_per_pixel
        size = high - low + (2 + 2j) * MARGIN_METRES * page_pixels_per_metre
        return self.around((low + high) / 2 * heading, size, heading * WORKING_METRES_PER_PIXEL * page_pixels_per_metre)
