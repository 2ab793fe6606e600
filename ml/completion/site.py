"""The given part of a floor, as the ground that new rooms are fitted onto."""

from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.completion.boxes import Floats, to_polygon
from ml.completion.homes import ENTRANCE, NO_ROOM, WINDOW, onward_doors, read_home
from ml.plan.geometry import FloorGeometry

GRID = 1e-4
THRESHOLD_METRES = 0.4  # kept clear behind a door, for the room that it leads to
OUTSIDE_METRES = 0.9  # kept clear in front of a window or an entrance


class Site:
    """In metres, and upright."""

    def __init__(self, geometry: FloorGeometry, boundary: BaseGeometry | None) -> None:
        self.geometry, self.boundary = geometry, boundary
        self.home = home = read_home(self.geometry)
        self.taken = shapely.union_all([shape.face for shape in self.geometry.rooms], grid_size=GRID)
        with_doors = home.opening_rooms[home.opening_classes != WINDOW]
        is_measured = np.array([shape.room.origin != "inferred" for shape in self.geometry.rooms])
        self.has_known_doors = is_measured & np.isin(np.arange(len(is_measured)), with_doors)
        self.needs_entrance = ENTRANCE not in home.opening_classes
        self.onward_doors = onward_doors(home).tolist()

    def outwards(self, opening: int) -> int:
        return int(self.home.opening_directions[opening] + 2 * (self.home.opening_rooms[opening, 0] == NO_ROOM))

    def threshold(self, opening: int, depth: float = THRESHOLD_METRES) -> Floats:
        return np.asarray(self.home.opening_boxes[opening] + depth * (np.arange(4) == self.outwards(opening)))

    @cached_property
    def outside(self) -> dict[int, Polygon]:
        """By opening."""
        outer = np.flatnonzero((self.home.opening_rooms == NO_ROOM).any(axis=1)).tolist()
        # Filling a boundary must not wall an entrance in.
        depth = OUTSIDE_METRES if self.boundary is None else self.boundary.length / 2
        return {n: to_polygon(self.threshold(n, depth)) for n in outer if n not in self.onward_doors}
