"""Decides which faces of the wall graph are rooms, and of what type."""

import numpy as np
import shapely

from ml.plan.document import Room
from ml.plan.geometry import FloorGeometry
from ml.plan.rooms import label_point
from ml.recognition.classes import ROOM_TYPES, TYPE_STRIDE, Structure
from ml.recognition.maps import Maps, sample_layers
from ml.recognition.vectors.spaces import SMALLEST_ROOM

SAMPLES_ACROSS = 16


def find_rooms(geometry: FloorGeometry, maps: Maps) -> list[Room]:
    rooms: list[Room] = []
    for face in geometry.faces:
        outline = geometry.inner_outline(face)
        if outline is None or outline.area < SMALLEST_ROOM:
            continue
        anchor = label_point(outline)
        x0, y0, x1, y1 = outline.bounds
        grid = (np.linspace(x0, x1, SAMPLES_ACROSS) + 1j * np.linspace(y0, y1, SAMPLES_ACROSS)[:, None]).ravel()
        points = np.append(grid[shapely.contains_xy(outline, grid.real, grid.imag)], complex(*anchor))
        beliefs = sample_layers(maps.structure, points).mean(axis=1)
        if beliefs[Structure.ROOM] > beliefs[Structure.OUTSIDE]:
            use = ROOM_TYPES[sample_layers(maps.room_types, points, TYPE_STRIDE).mean(axis=1).argmax()]
            confidence = round(float(beliefs[Structure.ROOM]), 2)
            rooms.append(
                Room(id=f"r{len(rooms) + 1}", anchor=anchor, type=use, origin="recognised", confidence=confidence)
            )
    return rooms
