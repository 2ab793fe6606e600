"""Finds where a box fits in a room. A grid with running sums tries every place at once."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Point

CELLS_PER_EM = 5
MAX_CELLS = 160
# In the units of a layout's cost.
TOUCHING_COST = 6.5
COVERING_COST = 8
COST_PER_METRE = 0.8


@dataclass(frozen=True)
class Spot:
    centre: Point
    cost: float
    is_on_clutter: bool


class Space:
    def __init__(
        self,
        outline: Polygon,
        anchor: Point,
        size: float,
        blocked: Iterable[BaseGeometry],
        clutter: Iterable[BaseGeometry],
    ) -> None:
        """A box may never touch what is blocked, and may cover clutter at a cost."""
        x0, y0, x1, y1 = outline.bounds
        self._anchor, self._origin = anchor, np.array([x0, y0])
        cell = max(size / CELLS_PER_EM, max(x1 - x0, y1 - y0) / MAX_CELLS)
        self._counts = math.ceil((x1 - x0) / cell), math.ceil((y1 - y0) / cell)
        self._cell = np.array([x1 - x0, y1 - y0]) / self._counts
        free = outline.difference(shapely.union_all(list(blocked)))
        self._outside = _running_sums(~self._cells([free], is_edge_in=False))
        self._clutter = _running_sums(self._cells(clutter, is_edge_in=True))
        self._too_large: list[tuple[int, int]] = []

    def best_spot(self, width: float, height: float) -> Spot | None:
        columns, rows = math.ceil(width / self._cell[0]), math.ceil(height / self._cell[1])
        if columns > self._counts[0] or rows > self._counts[1]:
            return None
        if any(columns >= failed[0] and rows >= failed[1] for failed in self._too_large):
            return None
        tops, lefts = np.nonzero(_window_sums(self._outside, columns, rows) == 0)
        if not len(tops):
            self._too_large.append((columns, rows))
            return None
        covered = _window_sums(self._clutter, columns, rows)[tops, lefts] / (columns * rows)
        xs = self._origin[0] + (lefts + columns / 2) * self._cell[0]
        ys = self._origin[1] + (tops + rows / 2) * self._cell[1]
        metres = np.hypot(xs - self._anchor[0], ys - self._anchor[1]) / 100
        costs = COST_PER_METRE * metres + TOUCHING_COST * (covered > 0) + COVERING_COST * covered
        best = costs.argmin()
        return Spot((float(xs[best]), float(ys[best])), float(costs[best]), bool(covered[best]))

    def _cells(self, shapes: Iterable[BaseGeometry], is_edge_in: bool) -> NDArray[np.bool_]:
        mask = Image.new("1", self._counts)
        pen = ImageDraw.Draw(mask)
        parts = [part for part in shapely.get_parts(list(shapes)) if isinstance(part, Polygon) and not part.is_empty]
        for part in sorted(parts, key=lambda part: -Polygon(part.exterior).area):
            for ring, is_in in [(part.exterior, True), *((hole, False) for hole in part.interiors)]:
                cells = (shapely.get_coordinates(ring) - self._origin) / self._cell
                # The room's own far edges belong to its last cells.
                corners = np.floor(cells - 1e-6 * (cells > 0.5)).ravel().tolist()
                pen.polygon(corners, fill=is_in)
                pen.line(corners, fill=is_edge_in)
        return np.array(mask)


def _running_sums(cells: NDArray[np.bool_]) -> NDArray[np.int32]:
    sums = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), np.int32)
    sums[1:, 1:] = cells.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
    return sums


def _window_sums(sums: NDArray[np.int32], columns: int, rows: int) -> NDArray[np.int32]:
    return sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
