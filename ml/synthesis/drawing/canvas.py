"""A sheet of paper to draw on in metres. Points are complex numbers, x + iy."""

import cmath
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]
Path = Sequence[complex]
SUPERSAMPLING = 3
SHIFT = 4


def ring_paths(shape: shapely.Geometry) -> list[Path]:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return [shapely.get_coordinates(ring).view(complex)[:, 0].tolist() for ring in rings]


def arc(centre: complex, spoke: complex, sweep: float) -> list[complex]:
    steps = max(4, round(abs(sweep) * 5))
    return [centre + spoke * cmath.exp(1j * sweep * step / steps) for step in range(steps + 1)]


def circle(centre: complex, radius: float) -> list[complex]:
    return arc(centre, radius, math.tau)


def rectangle(x0: float, y0: float, x1: float, y1: float) -> list[complex]:
    return [complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1), complex(x0, y0)]


class Canvas:
    def __init__(self, width: int, height: int, pixels_per_metre: float, paper: Colour) -> None:
        self.size = (width, height)
        self.density = pixels_per_metre * SUPERSAMPLING
        self.pixels: Pixels = np.empty((height * SUPERSAMPLING, width * SUPERSAMPLING, 3), np.uint8)
        self.pixels[:] = np.full((1, width * SUPERSAMPLING, 3), paper, np.uint8)
        self.origin = 0j
        self.heading = 1 + 0j

    @contextmanager
    def frame(self, origin: complex, heading: complex = 1) -> Iterator[None]:
        """Draws with `origin` as zero and `heading` as the x axis."""
        outer = self.origin, self.heading
        self.origin, self.heading = self.origin + origin * self.heading, self.heading * heading
        yield
        self.origin, self.heading = outer

    def line(self, path: Path, colour: Colour, weight: float, dashes: Sequence[float] = ()) -> None:
        self.lines(_dashed(path, dashes) if dashes else [path], colour, weight)

    def lines(self, paths: Sequence[Path], colour: Colour, weight: float) -> None:
        # OpenCV's lines come one pixel wider than asked once they are thicker than one.
        thickness = max(1, round(weight * self.density - 0.6))
        cv2.polylines(self.pixels, [self._fixed(path) for path in paths], False, colour, thickness, cv2.LINE_8, SHIFT)

    def fill(self, rings: Sequence[Path], colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [self._fixed(ring) for ring in rings], colour, cv2.LINE_8, SHIFT)

    @contextmanager
    def clipped(self, rings: Sequence[Path]) -> Iterator[None]:
        """Keeps only what is drawn inside the rings. `pixels` is their bounding box meanwhile."""
        corners = np.concatenate([self._fixed(ring) for ring in rings]) >> SHIFT
        sheet = self.pixels
        x0, y0 = np.clip(corners.min(axis=0), 0, (sheet.shape[1] - 1, sheet.shape[0] - 1))
        x1, y1 = np.maximum(corners.max(axis=0) + 2, (x0 + 1, y0 + 1))
        window = sheet[y0:y1, x0:x1]
        self.pixels = window.copy()
        with self.frame(-complex(x0, y0) / self.density / self.heading):
            yield
            mask = np.zeros(window.shape[:2], np.uint8)
            cv2.fillPoly(mask, [self._fixed(ring) for ring in rings], (1,), cv2.LINE_8, SHIFT)
        window[:] = cv2.copyTo(self.pixels, mask, window.copy())
        self.pixels = sheet

    def hatch(
        self, spacing: float, degrees: float, colour: Colour, weight: float, dashes: Sequence[float] = ()
    ) -> None:
        """Covers all of `pixels` with parallel lines; use it inside `clipped`."""
        half = complex(self.pixels.shape[1], self.pixels.shape[0]) / 2 / self.density
        middle, reach = (half - self.origin) / self.heading, abs(half)
        along = cmath.rect(1, math.radians(degrees))
        feet = [middle + 1j * along * offset for offset in np.arange(-reach, reach, spacing)]
        paths: list[Path] = [(foot - along * reach, foot + along * reach) for foot in feet]
        self.lines([dash for path in paths for dash in _dashed(path, dashes)] if dashes else paths, colour, weight)

    def stamp(self, mask: Pixels, centre: complex, colour: Colour, opacity: float = 1) -> None:
        place = (self.origin + centre * self.heading) * self.density
        left, top = round(place.real - mask.shape[1] / 2), round(place.imag - mask.shape[0] / 2)
        window = self.pixels[max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)]
        if window.size:
            cover = mask[max(-top, 0) :, max(-left, 0) :][: window.shape[0], : window.shape[1]] * np.float32(
                opacity / 255
            )
            window[:] = cv2.blendLinear(np.full_like(window, colour), window, cover, 1 - cover)

    def finish(self) -> Pixels:
        return np.asarray(cv2.resize(self.pixels, self.size, interpolation=cv2.INTER_AREA), np.uint8)

    def _fixed(self, path: Path) -> NDArray[np.int32]:
        places = (np.asarray(path, complex) * self.heading + self.origin) * self.density - (0.5 + 0.5j)
        return np.asarray(places.view(float).reshape(-1, 2) * (1 << SHIFT), np.int32)


def _dashed(path: Path, dashes: Sequence[float]) -> list[Path]:
    """`dashes` alternates drawn and blank lengths."""
    points = np.asarray(path, complex)
    travelled = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
    stops = np.concatenate([[0], np.tile(dashes, int(travelled[-1] / sum(dashes)) + 1).cumsum()[:-1]])
    return list(np.interp(stops, travelled, points).reshape(-1, 2))
