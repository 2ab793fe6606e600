"""Decides which faces of the wall graph are rooms."""

import numpy as np
import shapely

from ml.plan.document import Room
from ml.plan.geometry import FloorGeometry
from ml.plan.rooms import label_point
from ml.recognition.classes import TYPE_STRIDE, Structure
from ml.recognition.maps import Floats, Maps, Points, sample_layers
from ml.recognition.vectors.spaces import SMALLEST_ROOM

SAMPLES_ACROSS = 16


def find_rooms(geometry: FloorGeometry, maps: Maps) -> list[Room]:
    rooms: list[Room] = []
    for face in geometry.faces:
        outline = geometry.inner_outline(face)
        if outline is None or outline.area < SMALLEST_ROOM:
            continue
        beliefs = sample_layers(maps.structure, _points_in(outline)).mean(axis=1)
        if beliefs[Structure.ROOM] > beliefs[Structure.OUTSIDE]:
            confidence = round(float(beliefs[Structure.ROOM]), 2)
            rooms.append(
                Room(id=f"r{len(rooms) + 1}", anchor=label_point(outline), origin="recognised", confidence=confidence)
            )
    return rooms


def seen_types(outline: shapely.Polygon, maps: Maps) -> Floats:
    """The network's belief in each room type."""
    return np.asarray(sample_layers(maps.room_types, _points_in(outline), TYPE_STRIDE).mean(axis=1))


def _points_in(outline: shapely.Polygon) -> Points:
    x0, y0, x1, y1 = outline.bounds
    grid = (np.linspace(x0, x1, SAMPLES_ACROSS) + 1j * np.linspace(y0, y1, SAMPLES_ACROSS)[:, None]).ravel()
    inside = grid[shapely.contains_xy(outline, grid.real, grid.imag)]
    return np.append(inside, complex(*outline.representative_point().coords[0]))
