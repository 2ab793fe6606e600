"""Reads doors and windows off the maps along each wall's centre line."""

from itertools import pairwise

import numpy as np
import shapely
from scipy import ndimage

from ml.plan.document import Opening
from ml.plan.geometry import FloorGeometry
from ml.recognition.classes import OPENINGS, Structure
from ml.recognition.maps import Floats, Maps, sample_layers
from ml.recognition.vectors.peaks import peaks_of
from ml.recognition.vectors.spaces import METRE

STEP = 0.5
NARROWEST = 0.35 * METRE
SNAP_REACH = 3.0
LEAST_HEAT = 0.2
PARTING_HEAT = 0.5


def find_openings(geometry: FloorGeometry, maps: Maps) -> list[Opening]:
    openings: list[Opening] = []
    for wall in geometry.floor.walls:
        line = geometry.centre_lines[wall.id]
        if not wall.has_body or line.length < NARROWEST:
            continue
        stations = shapely.line_interpolate_point(line, np.arange(0, line.length, STEP))
        points = shapely.get_coordinates(stations).view(np.complex128)[:, 0]
        beliefs = ndimage.uniform_filter1d(sample_layers(maps.structure, points), 5, mode="nearest")
        heat = sample_layers(maps.end_points, points)
        # A gap that was sealed for being doubtful is no wall either.
        is_open = beliefs[list(OPENINGS)].sum(axis=0) > beliefs[[Structure.WALL, Structure.RAILING]].sum(axis=0)
        for (run,) in filter(None, ndimage.find_objects(ndimage.label(is_open)[0])):
            for first, last in _spans(run, heat.max(axis=0)):
                if (last - first) * STEP >= NARROWEST:
                    openings.append(_opening(f"o{len(openings) + 1}", wall.id, first, last, beliefs))
    return openings


def _spans(run: slice, heat: Floats) -> list[tuple[int, int]]:
    """A run's ends move to nearby end points, and a strong end point inside it parts two openings."""
    peaks = peaks_of(heat, LEAST_HEAT)
    stops = []
    for end in (run.start, run.stop - 1):
        near = peaks[np.abs(peaks - end) * STEP <= SNAP_REACH]
        stops.append(int(near[np.abs(near - end).argmin()]) if len(near) else end)
    for peak in peaks[heat[peaks] > PARTING_HEAT]:
        if min(peak - stops[-2], stops[-1] - peak) * STEP > NARROWEST:
            stops.insert(-1, int(peak))
    return list(pairwise(stops))


def _opening(name: str, wall: str, first: int, last: int, beliefs: Floats) -> Opening:
    door, window, doorway = beliefs[list(OPENINGS), first : last + 1].mean(axis=1).tolist()
    is_window = window > door + doorway
    return Opening(
        id=name,
        wall=wall,
        kind="window" if is_window else "door",
        door_type=None if is_window else "open" if doorway > door else "standard",
        offset=(first + last) / 2 * STEP,
        width=(last - first) * STEP,
        origin="recognised",
        confidence=round(min(1, max(window, door + doorway)), 2),
    )
