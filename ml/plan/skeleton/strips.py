"""The stretches of a shape that lie between two facing edges."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

MAX_THICKNESS = 1.2
MAX_TAPER = math.radians(25)
STUB_HANDICAP = 1.0
MIN_LENGTH = 0.002
ROUNDING = 1e-5


@dataclass(frozen=True, eq=False)
class Strip:
    """Points are complex numbers. The outline's first two corners are at the start, and the next two at the end."""

    start: complex
    end: complex
    thickness: float
    outline: Polygon


def find_strips(solid: BaseGeometry) -> list[Strip]:
    """Thinnest first, so that a wall is read along its length and not across it."""
    corners, thickness = _facing_pairs(*_edges(solid))
    outlines = np.asarray(shapely.polygons(np.stack([corners.real, corners.imag], axis=-1)))
    cores = np.asarray(shapely.buffer(outlines, -ROUNDING, join_style="mitre"))
    shapely.prepare(solid)
    is_free = np.asarray(shapely.contains(solid, cores))
    index = shapely.STRtree(cores)
    strips = []
    # Of two overlapping strips that are about as thick, the longer must win, or a sliver would cost a whole wall.
    stubbiness = thickness**2 / (shapely.area(outlines) + thickness**2)
    for found in np.argsort(thickness * (1 + STUB_HANDICAP * stubbiness), kind="stable"):
        if is_free[found]:
            is_free[index.query(cores[found], predicate="intersects")] = False
            start, end = corners[found, :2].mean(), corners[found, 2:].mean()
            strips.append(Strip(complex(start), complex(end), float(thickness[found]), outlines[found]))
    return strips


def _edges(solid: BaseGeometry) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    """Tails and heads, with the inside a quarter turn (times 1j) from each edge's direction."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(solid)))
    xy, ring = shapely.get_coordinates(rings, return_index=True)
    points = xy[:, 0] + 1j * xy[:, 1]
    is_edge = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:])
    return points[:-1][is_edge], points[1:][is_edge]


def _facing_pairs(
    tails: NDArray[np.complex128], heads: NDArray[np.complex128]
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """The corners (n, 4) and mean width (n,) of the span that each two near, opposed edges have in common."""
    ends = np.stack([tails, heads], axis=1)
    lines = np.asarray(shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1)))
    near, far = shapely.STRtree(lines).query(lines, predicate="dwithin", distance=MAX_THICKNESS)
    direction = (heads - tails) / abs(heads - tails)
    is_opposed = (near < far) & ((direction[near] / direction[far]).real < -math.cos(MAX_TAPER))
    near, far = near[is_opposed], far[is_opposed]
    axis = direction[near] - direction[far]
    axis /= abs(axis)

    def along(points: NDArray[np.complex128]) -> NDArray[np.float64]:
        return np.asarray(points / axis).real

    def point_on(edge: NDArray[np.intp], station: NDArray[np.float64]) -> NDArray[np.complex128]:
        return tails[edge] + direction[edge] * (station - along(tails[edge])) / along(direction[edge])

    low = np.maximum(along(tails[near]), along(heads[far]))
    high = np.minimum(along(heads[near]), along(tails[far]))
    corners = np.stack([point_on(far, low), point_on(near, low), point_on(near, high), point_on(far, high)], axis=1)
    widths = ((corners[:, [0, 3]] - corners[:, [1, 2]]) / axis[:, None]).imag
    is_strip = (high - low > MIN_LENGTH) & (widths.min(axis=1) > 0) & (widths.max(axis=1) < MAX_THICKNESS)
    return corners[is_strip], widths[is_strip].mean(axis=1)
