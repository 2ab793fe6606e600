"""A large floor's walls are cut up tile by tile, so that an edit rebuilds only the tiles that it touches."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from webapp.exports.model.mesh import GRID

SMALLEST_METRES = 8
# Seams lie on the mesh's grid, and off the round numbers that walls are drawn at.
SEAM = 1.3573
MARGIN = 0.01
SEW_METRES = 5 * GRID

Shapes = tuple[bytes, ...]  # as WKB, which is quick to hash


def tiles(*layers: list[BaseGeometry]) -> Iterator[tuple[Any, ...]]:
    """Each tile that the first layer reaches, with every layer's shapes near it."""
    coded = [shapely.to_wkb(np.array(layer, object)) for layer in layers]
    left, top, right, bottom = (shapely.total_bounds(layers[0]) - SEAM).tolist()
    # No more than 16 a side, however far the walls are spread.
    side = SMALLEST_METRES * 2 ** max(0, int(np.ceil(np.log2(max(right - left, bottom - top) / SMALLEST_METRES / 16))))
    corners = np.array(
        list(product(*(range(int(a // side), int(b // side) + 1) for a, b in ((left, right), (top, bottom)))))
    )
    edges = np.hstack([corners, corners + 1]) * side + SEAM
    reaches = shapely.box(*(edges + MARGIN * np.array([-1, -1, 1, 1])).T)
    found = [shapely.STRtree(layer).query(reaches) for layer in layers]
    for number in np.unique(found[0][0]):
        near = (tuple(codes[np.sort(shapes[at == number])]) for codes, (at, shapes) in zip(coded, found, strict=True))
        yield shapely.box(*edges[number]), *near


def sewn(cells: NDArray[Any]) -> NDArray[Any]:
    """Two tiles may round a slanted wall's crossing of their seam a step apart. This makes those points one."""

    def sew(points: NDArray[np.float64]) -> NDArray[np.float64]:
        for across, along in ((0, 1), (1, 0)):
            (on_seam,) = np.nonzero(abs((points[:, across] - SEAM + 1) % SMALLEST_METRES - 1) < GRID / 2)
            order = on_seam[np.lexsort((points[on_seam, along], points[on_seam, across]))]
            is_new = abs(np.diff(points[order], axis=0, prepend=np.inf)).max(axis=1) > SEW_METRES
            points[order] = points[order[is_new]][np.cumsum(is_new) - 1]
        return points

    return np.asarray(shapely.transform(cells, sew))
