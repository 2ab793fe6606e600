"""Redraws the solid mask as clean polygons: faces fitted, slid to overlap the walls best, and aligned."""

from collections import defaultdict

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ml.recognition.classes import Structure
from ml.recognition.maps import Floats, Maps, enlarged, sample
from ml.recognition.vectors.curves import with_arcs
from ml.recognition.vectors.faces import Face, fit_faces
from ml.recognition.vectors.spaces import Mask

THINNEST_WALL = 1.6
ALIGNED_WITHIN = 1.6
SMALLEST_STEP = 3.0
SLIDES = np.linspace(-1.5, 1.5, 7)
LEAST_CERTAINTY = 0.12
OPENING_CERTAINTY = 0.35
FARTHEST_CORNER = 7.0


def outline_solid(solid: Mask, maps: Maps, is_aligned: bool) -> BaseGeometry:
    """In upright pixels (see `Maps.heading`), where most walls follow the axes."""
    contours, hierarchy = cv2.findContours(solid.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    certainty = enlarged(_certainty(maps))
    traces = [contour[::-1, 0].T for contour in contours]
    rings = [fit_faces((x + 0.5 + 1j * (y + 0.5)) / maps.heading, certainty[y, x], is_aligned) for x, y in traces]
    rings = [with_arcs(ring) for ring in rings]
    faces = [face for ring in rings for face in ring]
    for face in faces:
        _slide(face, maps)
    for ring in rings:
        _flatten_steps(ring)
    _align([face for face in faces if face.is_square])
    polygons = [_polygon(ring) for ring in rings]
    bodies = []
    for index, (*_, parent) in enumerate(hierarchy[0]):
        if parent < 0:
            holes = [polygons[child] for child in np.flatnonzero(hierarchy[0][:, 3] == index)]
            # Fitting may make two faces of a thin wall cross; a rim around each room keeps it closed.
            rims = [hole.buffer(THINNEST_WALL, join_style="mitre", mitre_limit=2).difference(hole) for hole in holes]
            bodies += [polygons[index].difference(shapely.union_all(holes)), *rims]
    return shapely.union_all(bodies).simplify(0.02)


def _certainty(maps: Maps) -> Floats:
    """How far an edge can be trusted: most beside a sure wall, less at an opening, least across a sealed gap."""
    wall = maps.structure[Structure.WALL]
    nearby = cv2.dilate(wall + OPENING_CERTAINTY**0.5 * (maps.barrier - wall), np.ones((3, 3), np.uint8))
    return np.maximum(nearby**2, LEAST_CERTAINTY, dtype=np.float32)


def _flatten_steps(ring: list[Face]) -> None:
    """A step too small to be built is a wobble: the shorter face joins the longer one's line."""
    for index in sorted(range(len(ring)), key=lambda index: -len(ring[index].points)):
        face = ring[index]
        for way in (1, -1):
            for distance in range(1, len(ring)):
                other = ring[(index + way * distance) % len(ring)]
                is_level = (
                    other.direction == face.direction and abs(face.foot(other.place) - other.place) < SMALLEST_STEP
                )
                if is_level and len(other.points) <= len(face.points):
                    other.place = face.foot(other.place)
                elif len(other.points) > 2 * SMALLEST_STEP:
                    break


def _slide(face: Face, maps: Maps) -> None:
    """Moves a face sideways until as much barrier lies outside it as is missing inside."""
    face.place -= 0.5j * face.direction  # contours run through the centres of the solid's outermost pixels
    if len(face.points) > 8:
        start, end = face.foot(face.points[3]), face.foot(face.points[-4])
        offsets = SLIDES[:, None] * 1j * face.direction
        profile = sample(maps.barrier, (np.linspace(start, end, 12) + offsets) * maps.heading).mean(axis=1)
        if profile[0] < 0.5 < profile[-1]:
            face.place += 1j * face.direction * np.interp(0.5, np.maximum.accumulate(profile), SLIDES)


def _align(faces: list[Face]) -> None:
    """Faces that look the same way and nearly share a line are put on one, the longest first."""
    by_direction = defaultdict(list)
    for face in faces:
        by_direction[face.direction].append(face)
    for direction, group in by_direction.items():
        levels = np.array([(face.place / direction).imag for face in group])
        lengths = np.array([len(face.points) for face in group])
        is_free = np.ones(len(group), bool)
        for leader in np.argsort(-lengths):
            if is_free[leader]:
                members = np.flatnonzero(is_free & (np.abs(levels - levels[leader]) < ALIGNED_WITHIN))
                level = np.average(levels[members], weights=lengths[members])
                is_free[members] = False
                for member in members:
                    group[member].place += 1j * direction * (level - levels[member])


def _polygon(faces: list[Face]) -> BaseGeometry:
    corners = [corner for index, face in enumerate(faces) for corner in _corner(faces[index - 1], face)]
    if len(corners) < 3:
        return Polygon()
    ring = Polygon([(corner.real, corner.imag) for corner in corners])
    return shapely.make_valid(ring, method="structure", keep_collapsed=False)


def _corner(first: Face, second: Face) -> list[complex]:
    """Where two faces meet; a short step across if they are parallel or would meet far away."""
    joint = complex(second.points[0])
    sine = (second.direction / first.direction).imag
    if abs(sine) > 0.02:
        crossing = second.place - second.direction * ((second.place - first.place) / first.direction).imag / sine
        if abs(crossing - joint) < FARTHEST_CORNER:
            return [crossing]
    if (second.direction / first.direction).real < -0.9:
        # The end of a wall: reach to its tip.
        near = np.concatenate([first.points[-4:], second.points[:4]])
        joint = complex(near[(near / first.direction).real.argmax()]) + 0.5 * first.direction
    return [first.foot(joint), second.foot(joint)]
