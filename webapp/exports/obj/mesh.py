"""Closed meshes from stacked plan shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Point

GRID = 1e-4

# (x, height, y of the plan). With x to the right and the page's y towards the viewer, this is right-handed and y-up.
Vertex = tuple[float, float, float]
Triangle = tuple[Vertex, Vertex, Vertex]  # anticlockwise seen from outside


@dataclass(frozen=True)
class Layer:
    shape: BaseGeometry
    bottom: float
    top: float


def extrude(layers: Sequence[Layer]) -> Iterator[Triangle]:
    """The skin of layers that each rest on the one before.

    All layers are cut into one set of cells, so that neighbouring faces share their corners and leave no cracks.
    """
    edges = shapely.union_all([layer.shape.boundary for layer in layers if not layer.shape.is_empty], grid_size=GRID)
    cells = shapely.orient_polygons(shapely.get_parts(shapely.polygonize(shapely.get_parts(edges))))
    inner_points = shapely.point_on_surface(cells)
    filled = [set(shapely.STRtree(inner_points).query(layer.shape, "contains").tolist()) for layer in layers]
    for layer, below, here, above in zip(layers, [set(), *filled], filled, [*filled[1:], set()], strict=False):
        for cell in sorted(here - below):
            yield from _cap(cells[cell], layer.bottom, is_top=False)
        for cell in sorted(here - above):
            yield from _cap(cells[cell], layer.top, is_top=True)
        sides = {side for cell in here for side in _sides(cells[cell])}
        for start, end in sorted(sides):
            if (end, start) not in sides:
                yield _at(start, layer.bottom), _at(start, layer.top), _at(end, layer.top)
                yield _at(start, layer.bottom), _at(end, layer.top), _at(end, layer.bottom)


def _cap(cell: Polygon, height: float, is_top: bool) -> Iterator[Triangle]:
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(cell))
    for a, b, c, _ in shapely.get_coordinates(shapely.orient_polygons(triangles, exterior_cw=is_top)).reshape(-1, 4, 2):
        yield _at(a, height), _at(b, height), _at(c, height)


def _sides(cell: Polygon) -> Iterator[tuple[Point, Point]]:
    for ring in shapely.get_rings(cell):
        yield from pairwise(ring.coords)


def _at(point: Point, height: float) -> Vertex:
    return float(point[0]), height, float(point[1])
