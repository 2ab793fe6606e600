"""Vectorisation alone, on maps painted from known shapes."""

import cv2
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Point, Polygon, affinity, box

from ml.evaluation.drawings import overlap
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.recognition.classes import Structure
from ml.recognition.maps import Maps
from ml.recognition.vectors import floor as vectors
from ml.recognition.vectors.thickness import fit_thickness, pixel_wall_width

SIZE = 448
SHELL = box(60, 60, 390, 300)
WINDOW = box(120, 60, 180, 70)


def painted(shell, rooms, windows=(WINDOW,), doors=(), turn=0):
    rows, columns = (np.indices((2 * SIZE, 2 * SIZE)) + 0.5) / 2
    labels, heat = np.zeros(rows.shape, np.uint8), np.zeros((2, SIZE // 2, SIZE // 2), np.float32)
    layers = {Structure.WALL: [shell], Structure.ROOM: rooms, Structure.WINDOW: windows, Structure.DOOR: doors}
    for label, shapes in layers.items():
        for shape in shapes:
            labels[shapely.contains_xy(affinity.rotate(shape, turn, (224, 224)), columns, rows)] = label
    for channel, openings in enumerate((doors, windows)):
        for x0, y0, x1, y1 in (opening.bounds for opening in openings):
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            for end in [(x0, y), (x1, y)] if x1 - x0 > y1 - y0 else [(x, y0), (x, y1)]:
                at = affinity.rotate(Point(end), turn, (224, 224))
                heat[channel] += np.exp(-((columns - at.x) ** 2 + (rows - at.y) ** 2) / 18)[2::4, 2::4]
    shares = [
        cv2.resize(np.float32(labels == label), heat.shape[1:], interpolation=cv2.INTER_AREA) for label in Structure
    ]
    unused = np.zeros((1, SIZE // 16, SIZE // 16), np.float32)
    return Maps(np.stack(shares), heat, unused, unused, unused, unused, unused)


def vectorise(maps):
    return vectors.vectorise(maps).floor


def outlines(floor):
    return sorted((shape.outline for shape in FloorGeometry(floor).rooms), key=lambda outline: outline.centroid.x)


def corners(outline):
    return len(outline.simplify(0.01).exterior.coords) - 1


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.floats(200, 300), st.floats(3.5, 14), st.sampled_from([0, 0, 3, -7, 25]))
def test_two_rectangular_rooms_have_four_corners_each_and_share_a_wall(split, thickness, turn):
    rooms = [box(70, 70, split, 290), box(split + thickness, 70, 380, 290)]
    floor = vectorise(painted(SHELL, rooms, doors=[box(split, 150, split + thickness, 180)], turn=turn))
    assert [corners(outline) for outline in outlines(floor)] == [4, 4]
    assert (len(floor.nodes), len(floor.walls)) == (6, 7)
    for outline, room in zip(outlines(floor), rooms, strict=True):
        assert overlap(outline, affinity.rotate(room, turn, (224, 224))) > 0.98
    door, window = sorted(floor.openings, key=lambda opening: opening.kind)
    assert (door.width, window.width) == pytest.approx((30, 60), abs=2)
    assert FloorGeometry(floor).walls[door.wall].thickness == pytest.approx(thickness, abs=0.8)


def test_a_real_slant_stays():
    shell = Polygon([(60, 60), (390, 60), (390, 220), (250, 300), (60, 300)])
    room = shell.buffer(-10, join_style="mitre")
    (outline,) = outlines(vectorise(painted(shell, [room])))
    assert corners(outline) == 5
    assert overlap(outline, room) > 0.99


def test_a_curved_wall_becomes_arcs():
    shell = box(60, 60, 260, 300).union(Point(260, 180).buffer(120, quad_segs=32))
    room = shell.buffer(-10, join_style="mitre")
    floor = vectorise(painted(shell, [room]))
    assert len(floor.walls) <= 7
    assert max(abs(wall.bulge) for wall in floor.walls) > 0.3
    assert overlap(outlines(floor)[0], room) > 0.985


def test_a_free_standing_wall_is_a_hole_in_its_room():
    floor = vectorise(painted(SHELL, [box(70, 70, 380, 290).difference(box(150, 170, 300, 176))]))
    (outline,) = outlines(floor)
    (hole,) = outline.interiors
    assert hole.bounds == pytest.approx((150, 170, 300, 176), abs=1.5)


@pytest.mark.parametrize(("gap", "rooms"), [(8, 2), (70, 1)])
def test_only_a_gap_that_a_person_fits_through_joins_two_rooms(gap, rooms):
    floor_area = box(70, 70, 380, 290).difference(box(220, 70, 226, 150)).difference(box(220, 150 + gap, 226, 290))
    assert len(vectorise(painted(SHELL, [floor_area])).rooms) == rooms


def test_a_box_with_no_door_or_window_is_no_building():
    assert not vectorise(painted(SHELL, [box(70, 70, 380, 290)], windows=[])).walls


def test_thickness_is_fitted_from_the_width_that_the_openings_give():
    maps = painted(SHELL, [box(70, 70, 380, 284)])
    assert pixel_wall_width(maps) == pytest.approx(10, abs=1)
    too_thin = WallLine((65, 292), (385, 292), thickness=8)
    assert fit_thickness(too_thin, maps, pixel_wall_width(maps)) == pytest.approx(16, abs=0.6)
