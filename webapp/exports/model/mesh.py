"""Closed meshes from plan shapes.

A vertex is x, height, and the y of the plan. With x to the right and the page's y towards the viewer, that is
right-handed and y-up. A face's corners run anticlockwise seen from outside.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

GRID = 1e-4


@dataclass(frozen=True, eq=False)
class Mesh:
    """Meshes are cached and shared, so never change one."""

    vertices: NDArray[np.float64]  # (vertices, 3), no two alike
    faces: NDArray[np.uint32]  # (faces, 3)


def is_watertight(mesh: Mesh) -> bool:
    """Whether each edge has exactly one face on each side."""
    starts, ends = mesh.faces.astype(np.int64).ravel(), np.roll(mesh.faces, 1, axis=1).astype(np.int64).ravel()
    forth, back = np.sort(starts << 32 | ends), np.sort(ends << 32 | starts)
    return bool((forth == back).all() and np.diff(forth).all())


def prism(shape: BaseGeometry, bottom: float, top: float) -> Mesh:
    cells = shapely.orient_polygons(shapely.get_parts(shapely.set_precision(shape, GRID)))
    return stack(cells, [np.ones(len(cells), bool)], (bottom, top))


def cells_of(shapes: Sequence[BaseGeometry]) -> NDArray[Any]:
    """The pieces that the shapes' outlines cut the plane into. Neighbours share their corners, and leave no cracks."""
    edges = shapely.union_all(shapely.get_rings(shapely.get_parts(shapes)), grid_size=GRID)
    return np.asarray(shapely.orient_polygons(shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))))


def stack(cells: NDArray[Any], filled: Sequence[NDArray[np.bool_]], heights: Sequence[float]) -> Mesh:
    """The skin of layers that lie between the heights, each of which fills some of the cells."""
    points, rings = shapely.get_coordinates(shapely.get_rings(cells), return_index=True)
    corners, numbers = np.unique(points @ [1, 1j], return_inverse=True)
    is_side = rings[:-1] == rings[1:]
    sides = np.column_stack([numbers[:-1], numbers[1:]])[is_side]
    side_cells = np.repeat(np.arange(len(cells)), shapely.get_num_interior_rings(cells) + 1)[rings[:-1][is_side]]
    caps = [_triangles(cell) for cell in shapely.to_wkb(cells)]
    triangles = np.searchsorted(corners, np.concatenate([np.zeros((0, 3)), *caps]))
    triangle_cells = np.repeat(np.arange(len(cells)), [len(cap) for cap in caps])

    # A vertex's number is its corner's, plus the count of corners for each height below it.
    count, air = len(corners), np.zeros(len(cells), bool)
    layers = zip(pairwise(count * np.arange(len(heights))), [air, *filled], filled, [*filled[1:], air], strict=False)
    faces = []
    for (bottom, top), below, here, above in layers:
        listed = sides[here[side_cells]]
        # A side that two cells share is listed once each way.
        outer = listed[~np.isin(listed @ [count, 1], listed @ [1, count])]
        # The 3D view joins the layers' sides again, and relies on this order of faces and corners.
        faces += [
            triangles[(here & ~below)[triangle_cells]] + bottom,
            triangles[(here & ~above)[triangle_cells], ::-1] + top,
            outer[:, [0, 0, 1]] + (bottom, top, top),
            outer[:, [0, 1, 1]] + (bottom, top, bottom),
        ]
    numbered = np.concatenate(faces)
    is_used = np.bincount(numbered.ravel()) > 0
    levels, places = np.divmod(np.flatnonzero(is_used), max(count, 1))
    vertices = np.column_stack([corners.real[places], np.take(heights, levels), corners.imag[places]])
    return Mesh(vertices, (is_used.cumsum() - 1).astype(np.uint32)[numbered])


@lru_cache(maxsize=2048)
def _triangles(cell: bytes) -> NDArray[np.complex128]:
    """(triangles, 3), facing down. Cached, since an edit leaves most of the walls' cells as they were."""
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(shapely.from_wkb(cell)))
    return np.asarray(shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)[:, :3] @ [1, 1j])
