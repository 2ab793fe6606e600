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

FIRST_LOOK_PIXELS = 480 * 480
MOST_PIXELS = 1600 * 1600
LONGEST_SIDE = 3200
WHITE_BORDER = 16
MARGIN_METRES = 1.2
# A view within this factor of the working scale, and this many radians of upright, need not be cut again.
CLOSE_ENOUGH, UPRIGHT_ENOUGH = 1.12, 0.02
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
    def around(cls, centre: complex, size: complex, step: complex, border: int = WHITE_BORDER) -> Self:
        """`size` is in the page's pixels. The step grows where the view would be too large."""
        least = max(math.sqrt(size.real * size.imag / MOST_PIXELS), max(size.real, size.imag) / LONGEST_SIDE)
        step *= max(1, least / abs(step))
        width, height = (
            INPUT_MULTIPLE * math.ceil((side / abs(step) + 2 * border) / INPUT_MULTIPLE)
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

    def from_page(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """(N, 2) in and out."""
        moved = (points @ [1, 1j] - self.origin) / self.step
        return np.column_stack([moved.real, moved.imag])

    def holds(self, point: complex) -> bool:
        place = (point - self.origin) / self.step
        return 0 <= place.real < self.width and 0 <= place.imag < self.height

    def serves_as(self, wanted: "Frame") -> bool:
        """Whether this view shows what `wanted` would, apart from most of its margin."""
        change, inset = wanted.step / self.step, MARGIN_METRES / WORKING_METRES_PER_PIXEL
        corners = [complex(x, y) for x in (inset, wanted.width - inset) for y in (inset, wanted.height - inset)]
        is_alike = 1 / CLOSE_ENOUGH < abs(change) < CLOSE_ENOUGH and abs(cmath.phase(change)) < UPRIGHT_ENOUGH
        return is_alike and all(self.holds(wanted.origin + corner * wanted.step) for corner in corners)

    def cut(self, page: NDArray[np.uint8], is_evened: bool = True) -> NDArray[np.uint8]:
        """The view's pixels, with even contrast unless told otherwise, and white where it leaves the page."""
        corners = self.origin + self.step * np.array([0, self.width, 1j * self.height, self.width + 1j * self.height])
        left, top = max(0, math.floor(corners.real.min())), max(0, math.floor(corners.imag.min()))
        part = page[top : max(0, math.ceil(corners.imag.max())), left : max(0, math.ceil(corners.real.max()))]
        if not part.size:
            return np.full((self.height, self.width, 3), 255, np.uint8)
        sides = np.array(part.shape[1::-1])
        new_sides = np.maximum(np.round(sides / abs(self.step)), 1).astype(int)
        if abs(self.step) > 1:
            while min(part.shape[:2]) > 3 * new_sides.min():  # halving is several times quicker than other ratios
                even = part[: len(part) // 2 * 2, : part.shape[1] // 2 * 2]
                sides = sides * even.shape[1::-1] / part.shape[1::-1]
                part = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
            part = np.asarray(cv2.resize(part, new_sides.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
        else:
            new_sides = sides
        # OpenCV counts from pixel centres.
        first = self.origin + self.step * (0.5 + 0.5j) - complex(left, top)
        to_part = np.array(
            [[self.step.real, -self.step.imag, first.real], [self.step.imag, self.step.real, first.imag]]
        )
        to_part = to_part * (new_sides / sides)[:, None] - [0, 0, 0.5]
        part, flags = even_contrast(part) if is_evened else part, cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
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
