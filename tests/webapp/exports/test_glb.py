import io
import subprocess
import sys

import numpy as np
import pytest
import trimesh

from ml.plan.document import Plan
from ml.plan.geojson import from_geojson, to_geojson
from tests.plans import floor_of, two_storeys
from webapp.commands.benchmarks.plans import grid_of_rooms
from webapp.exports import FORMATS, glb


def read(kind, plan):
    content = FORMATS[kind].files(plan, "plan")[f"plan.{kind}"]
    return trimesh.load_scene(io.BytesIO(content), kind)


def test_the_glb_is_the_same_mesh_as_the_obj():
    binary, text = (read(kind, two_storeys()).to_mesh() for kind in ("glb", "obj"))
    assert len(binary.faces) == len(text.faces)
    assert binary.area == pytest.approx(text.area, rel=1e-5)
    assert binary.centroid == pytest.approx(text.centroid, abs=1e-4)


def test_storeys_stand_datum_over_datum_even_after_a_trip_through_geojson():
    plan = two_storeys()
    plan.floors[0].datum, plan.floors[1].datum = (1000, 700), (300, 200)
    scene = read("glb", from_geojson(to_geojson(plan)))
    parts = ((scene.graph[node], node) for node in scene.graph.nodes_geometry)
    lower, upper = sorted(
        trimesh.transform_points(scene.geometry[name].vertices, matrix).max(axis=0)[[1, 0, 2]].tolist()
        for (matrix, name), node in parts
        if node.startswith("walls")
    )
    # The origin stays in the middle of the lowest floor, which is at (455, 420).
    assert np.array([lower, upper]) == pytest.approx(np.array([[2.5, 5.55, 2.9], [4.85, 5.55, 2.9]]), abs=1e-3)


def test_a_model_that_is_built_from_cached_parts_is_the_one_that_a_fresh_process_builds():
    plan = grid_of_rooms(6, 2)
    glb.files(plan, "plan")
    plan.floors[0].nodes[3].x += 35
    plan.floors[0].walls[1].thickness = 30
    plan.floors[0].openings[4].hinge = "end"
    plan.floors[0].rooms[5].origin = "inferred"
    script = """import sys; from ml.plan.document import Plan; from webapp.exports import glb
sys.stdout.buffer.write(glb.files(Plan.model_validate_json(input()), "plan")["plan.glb"])"""
    fresh = subprocess.check_output([sys.executable, "-c", script], input=plan.model_dump_json().encode())
    assert glb.files(plan, "plan")["plan.glb"] == fresh


def test_a_floor_with_nothing_on_it_gives_an_empty_scene():
    assert read("glb", Plan(floors=[floor_of([])])).is_empty
