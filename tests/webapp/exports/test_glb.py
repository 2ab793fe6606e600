import io

import numpy as np
import pytest
import trimesh

from ml.plan.geojson import from_geojson, to_geojson
from tests.plans import two_storeys
from webapp.exports import FORMATS


def read(kind, plan):
    content = FORMATS[kind].files(plan, "plan")[f"plan.{kind}"]
    return trimesh.load_scene(io.BytesIO(content), kind)


def test_the_glb_is_the_same_mesh_as_the_obj():
    glb, obj = (read(kind, two_storeys()).to_mesh() for kind in ("glb", "obj"))
    assert len(glb.faces) == len(obj.faces)
    assert glb.area == pytest.approx(obj.area, rel=1e-5)
    assert glb.centroid == pytest.approx(obj.centroid, abs=1e-4)


def test_storeys_stand_datum_over_datum_even_after_a_trip_through_geojson():
    plan = two_storeys()
    plan.floors[0].datum, plan.floors[1].datum = (1000, 700), (300, 200)
    scene = read("glb", from_geojson(to_geojson(plan)))
    corners = [
        trimesh.transform_points(scene.geometry[name].vertices, scene.graph[name][0]).max(axis=0)
        for name in ("floor-1-wall", "floor-2-wall")
    ]
    assert np.array(corners) == pytest.approx(np.array([[0.1, 2.5, 0.1], [0.1, 4.85, 0.1]]), abs=1e-3)
