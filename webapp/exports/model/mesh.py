"""Closed meshes from plan shapes.

A mesh is an array (triangles, 3 corners, 3): x, height, and the y of the plan. With x to the right and the page's y
towards the viewer, that is right-handed and y-up. Corners run anticlockwise seen from outside.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

GRID = 1e-4

Mesh = NDArray[np.float64]


@dataclass(frozen=True)
class Layer:
    shape: BaseGeometry
    bottom: float
    top: float


@lru_cache(maxsize=2048)
def prism(shape: BaseGeometry, bottom: float, top: float) -> Mesh:
    """Cached, since an edit leaves most floors, doors and panes as they were. Copy it to change it."""
    cells = shapely.orient_polygons(shapely.get_parts(shapely.set_precision(shape, GRID)))
    cap = _triangles(cells)
    return np.concatenate([_at(cap, bottom), _at(cap[:, ::-1], top), _skirt(_sides(cells), bottom, top)])


def extrude(layers: Sequence[Layer]) -> Mesh:
    """The skin of layers that each rest on the one before.

    All layers are cut into one set of cells, so that neighbouring faces share their corners and leave no cracks.
    """
    edges = shapely.union_all([layer.shape.boundary for layer in layers if not layer.shape.is_empty], grid_size=GRID)
    cells = shapely.orient_polygons(shapely.get_parts(shapely.polygonize(shapely.get_parts(edges))))
    inner_points = shapely.get_coordinates(shapely.point_on_surface(cells))
    filled = [shapely.contains_xy(layer.shape, inner_points) for layer in layers]
    air = np.zeros(len(cells), bool)
    meshes = []
    for layer, below, here, above in zip(layers, [air, *filled], filled, [*filled[1:], air], strict=False):
        sides = _sides(cells[here])
        # A side that two cells share is listed once each way.
        ends = np.sort(sides @ [1, 1j], axis=1).view(np.float64)
        _, first, counts = np.unique(ends, axis=0, return_index=True, return_counts=True)
        outer = sides[first[counts == 1]]
        meshes += [
            _at(_triangles(cells[here & ~below]), layer.bottom),
            _at(_triangles(cells[here & ~above])[:, ::-1], layer.top),
            _skirt(outer, layer.bottom, layer.top),
        ]
    return np.concatenate(meshes)


def normals(mesh: Mesh) -> NDArray[np.float64]:
    """One for each triangle."""
    facing = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
    return np.asarray(facing / np.linalg.norm(facing, axis=1, keepdims=True).clip(1e-300), np.float64)


def _triangles(cells: NDArray[Any]) -> NDArray[np.float64]:
    """(triangles, 3, 2), facing down."""
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(cells))
    return shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)[:, :3]


def _sides(cells: NDArray[Any]) -> NDArray[np.float64]:
    """(sides, 2 ends, 2)."""
    points, rings = shapely.get_coordinates(shapely.get_rings(cells), return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[rings[:-1] == rings[1:]])


def _skirt(sides: NDArray[np.float64], bottom: float, top: float) -> Mesh:
    return np.concatenate([_at(sides[:, [0, 0, 1]], bottom, top, top), _at(sides[:, [0, 1, 1]], bottom, top, bottom)])


def _at(triangles: NDArray[np.float64], *heights: float) -> Mesh:
    return np.stack(np.broadcast_arrays(triangles[..., 0], np.array(heights, float), triangles[..., 1]), axis=-1)
