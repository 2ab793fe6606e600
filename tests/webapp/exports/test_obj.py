"""Reads the OBJ back with trimesh."""

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings

from ml.plan.document import Plan
from ml.plan.transform import transformed
from tests.plans import box_floor, house, similarities, two_storeys
from webapp.exports import FORMATS


def write(plan, folder):
    for name, content in FORMATS["obj"].files(plan, "my house").items():
        (folder / name).write_bytes(content)
    return folder / "my house.obj"


def read(plan, folder):
    scene = trimesh.load_scene(write(plan, folder), split_objects=True, group_material=False)
    for mesh in scene.geometry.values():
        mesh.merge_vertices(merge_norm=True, merge_tex=True)
    return scene.geometry


def is_inside(mesh, x, height, y):
    """By winding number. x and y are the house's centimetres, and its middle is at (455, 420)."""
    a, b, c = (mesh.triangles - ((x - 455) / 100, height, (y - 420) / 100)).transpose(1, 0, 2)
    a, b, c = (corner / np.linalg.norm(corner, axis=1, keepdims=True) for corner in (a, b, c))
    angles = 2 * np.arctan2((a * np.cross(b, c)).sum(axis=1), 1 + (a * b + b * c + c * a).sum(axis=1))
    return angles.sum() > 2 * np.pi


@pytest.fixture(scope="module")
def meshes(tmp_path_factory):
    return read(two_storeys(), tmp_path_factory.mktemp("obj"))


@pytest.mark.parametrize(
    ("place", "solid_at"),
    [
        pytest.param((200, 0), [True, True, True], id="plain wall"),
        pytest.param((840, 40), [True, True, True], id="slant at the top right"),
        pytest.param((950, 0), [False, False, False], id="the corner that it cuts off"),
        pytest.param((500, 0), [False, False, True], id="front door"),
        pytest.param((400, 350), [False, False, True], id="inner door"),
        pytest.param((300, 450), [False, False, True], id="doorway"),
        pytest.param((800, 700), [False, False, True], id="balcony door"),
        pytest.param((900, 100), [True, False, True], id="slanted window"),
        pytest.param((-90, 225), [True, False, True], id="curved window"),
        pytest.param((500, 450), [False, False, False], id="divider"),
    ],
)
def test_walls_stand_where_the_plan_has_them_with_every_opening_cut(meshes, place, solid_at):
    assert [is_inside(meshes["Floor_1_walls"], place[0], height, place[1]) for height in (0.4, 1.5, 2.3)] == solid_at


def test_storeys_are_stacked_in_metres_whatever_their_scales(meshes):
    assert meshes["Floor_1_walls"].extents == pytest.approx([11.1, 2.65, 7.2], abs=0.01)
    attic = meshes["Attic_estimated_scale_walls"]
    assert attic.extents == pytest.approx([6.2, 2.35, 4.2], abs=0.001)
    assert attic.bounds[0, 1] == pytest.approx(meshes["Floor_1_walls"].bounds[1, 1])


def test_each_room_has_a_floor_in_its_own_colour(meshes):
    kitchen = meshes["Floor_1_room_4_Kitchen"]
    assert kitchen.volume == pytest.approx(1.95 * 2.4 * 0.15, rel=1e-3)
    assert kitchen.bounds[1, 1] == 0
    assert list(kitchen.visual.material.diffuse[:3]) == pytest.approx([0xF5, 0xCD, 0xB9], abs=1)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(similarities)
def test_every_solid_is_closed_and_faces_outwards(tmp_path_factory, matrix):
    meshes = read(Plan(floors=[transformed(house(), matrix)]), tmp_path_factory.mktemp("obj"))
    assert len(meshes) == 19
    assert [name for name, mesh in meshes.items() if not mesh.is_volume] == []


def test_stated_normals_agree_with_the_winding(tmp_path):
    rows = [line.split() for line in write(Plan(floors=[house()]), tmp_path).read_text().splitlines()]
    vertices, normals = (np.array([row[1:] for row in rows if row[0] == key], float) for key in ("v", "vn"))
    faces = np.array([[corner.split("//") for corner in row[1:]] for row in rows if row[0] == "f"], int) - 1
    assert (trimesh.triangles.cross(vertices[faces[..., 0]]) * normals[faces[:, 0, 1]]).sum(axis=1).min() >= 0


@pytest.mark.parametrize(("source", "is_noted"), [("estimated", True), ("manual", False)])
def test_an_estimated_scale_is_noted(tmp_path, source, is_noted):
    assert ("estimated" in write(Plan(floors=[box_floor(scale_source=source)]), tmp_path).read_text()) == is_noted
