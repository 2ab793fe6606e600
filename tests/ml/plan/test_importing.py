import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.plan.arcs import arc_points
from ml.plan.geojson import GeoJSONError, from_geojson
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import WallLine
from ml.plan.importing import import_plan
from ml.plan.wall_edits import split_wall
from tests.partials import is_same_shape, outlines, partial_geojson
from tests.plans import floor_of

slips = st.floats(3, 12) | st.floats(-12, -3)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(slips, slips, st.sampled_from([0, 90, 25]))
def test_rooms_that_slipped_are_slid_back(x, y, degrees):
    noisy = partial_geojson([(x, y), (-x, -y)], degrees)
    _, tidied = import_plan(json.dumps(noisy).encode())
    clean = outlines(from_geojson(partial_geojson(degrees=degrees)).floors[0])
    assert all(is_same_shape(outline, clean[room]) for room, outline in outlines(tidied.floors[0]).items())


def test_rooms_that_fit_are_not_moved():
    assert import_plan(json.dumps(partial_geojson()).encode()).tidied is None


def npz(**arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def masks():
    """An L-shaped bedroom, and a toilet in its corner. Doors are dots, as in the paper."""
    images = np.zeros((3, 14, 200, 200), bool)
    images[0, 2, 20:120, 20:100] = True
    images[0, 2, 20:52, 68:100] = False
    images[1, 8, 20:50, 70:100] = True
    images[2, 10, 50:52, 84:86] = images[2, 11, 120:122, 50:52] = True
    return images


@pytest.mark.parametrize("arrange", [np.asarray, lambda m: m.any(axis=0), lambda m: np.moveaxis(m, 1, -1) * 255.0])
def test_masks_become_rooms_and_doors(arrange):
    (floor,) = import_plan(npz(masks=arrange(masks()), metres_per_pixel=0.05)).as_given.floors
    geometry = FloorGeometry(floor)
    areas = {shape.room.type: shape.outline.area for shape in geometry.rooms}
    assert areas == pytest.approx({"bedroom": 8000 - 32 * 32, "toilet": 900}, rel=0.01)
    middles = {door.door_type: geometry.jambs(door).centroid.coords[0] for door in floor.openings}
    assert middles == {"standard": pytest.approx((85, 51), abs=0.2), "entrance": pytest.approx((51, 121), abs=0.2)}
    assert floor.scale.source == "manual"


def test_masks_with_no_scale_get_an_estimated_one():
    scale = import_plan(npz(masks=masks())).as_given.floors[0].scale
    assert scale.source == "estimated"
    assert 0.02 < scale.metres_per_unit < 0.08


class Trap:
    def __reduce__(self):
        return pytest.fail, ("unpickled",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (npz(masks=np.array([Trap()])), "never read"),
        (npz(masks=np.zeros((3, 9, 9))), "shaped"),
        (npz(masks=np.zeros((14, 9, 9))), "at least one room"),
        (npz(masks=masks(), metres_per_pixel=50), "between"),
        (npz(masks=masks(), metres_per_pixel=[1, 2]), "not an .npz"),
        (npz(floors=masks()), 'array "masks"'),
        (npz(masks=masks())[:200] + npz(masks=masks())[260:], "not an .npz"),
    ],
    ids=range(7),
)
def test_bad_masks_are_refused(data, cause):
    with pytest.raises(GeoJSONError, match=cause):
        import_plan(data)


@pytest.mark.parametrize("bulge", [0.5, -0.3])
def test_a_split_arc_keeps_its_curve(bulge):
    floor = floor_of([WallLine((0, 0), (400, 100), 10, bulge=bulge)])
    (whole,) = FloorGeometry(floor).centre_lines.values()
    split_wall(floor, floor.walls[0], complex(*arc_points((0, 0), (400, 100), bulge)[4]))
    first, second = FloorGeometry(floor).centre_lines.values()
    assert whole.hausdorff_distance(first.union(second)) < 0.5
