"""Reads the OBJ and the GLB back with Assimp, through its own JSON dump."""

import json
import shutil
import subprocess
from dataclasses import dataclass

import numpy as np
import pytest
import trimesh

from ml.plan.document import Opening, Plan
from tests.plans import box_floor, two_storeys
from tests.webapp.exports.test_obj import is_inside
from webapp.exports import FORMATS

pytestmark = pytest.mark.skipif(not shutil.which("assimp"), reason="needs Assimp")
HOSTILE = ['<b>&"', "=1+1", "../x", "a\nv 9 9 9\no b", "# \\", "寝室"]


@dataclass
class Part:
    name: str  # with its storey's, in words
    material: str
    colour: tuple
    mesh: trimesh.Trimesh


def read(kind, plan, folder, stem="plan"):
    for name, content in FORMATS[kind].files(plan, stem).items():
        (folder / name).write_bytes(content)
    command = ["assimp", "export", folder / f"{stem}.{kind}", folder / "dump.json", "-fassjson"]
    subprocess.run(command, capture_output=True, check=True)
    scene = json.loads((folder / "dump.json").read_text())

    def parts(node, above, name):
        matrix = above @ np.reshape(node["transformation"], (4, 4))
        for mesh in (scene["meshes"][index] for index in node.get("meshes", [])):
            finish = {one["key"]: one["value"] for one in scene["materials"][mesh["materialindex"]]["properties"]}
            vertices = trimesh.transform_points(np.reshape(mesh["vertices"], (-1, 3)), matrix)
            words = " ".join(name.translate(str.maketrans("_()", "   ")).split())
            yield Part(
                words, finish["?mat.name"], tuple(finish["$clr.diffuse"][:3]), trimesh.Trimesh(vertices, mesh["faces"])
            )
        for child in node.get("children", []):
            yield from parts(child, matrix, f"{name} {child['name']}")

    return list(parts(scene["rootnode"], np.eye(4), ""))


@pytest.fixture(params=["obj", "glb"], scope="module")
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def parts(kind, tmp_path_factory):
    return read(kind, two_storeys(), tmp_path_factory.mktemp(kind))


def named(parts, name):
    return trimesh.util.concatenate([part.mesh for part in parts if f"{part.name} ".startswith(f"{name} ")])


def test_every_part_is_closed_and_faces_outwards(parts):
    assert len(parts) == 21
    assert [part.name for part in parts if not part.mesh.is_volume] == []


def test_the_storeys_are_stacked_at_their_true_size_around_the_origin(parts):
    assert named(parts, "Floor 1").bounds.ravel() == pytest.approx([-5.55, -0.15, -4.3, 5.55, 2.5, 4.325], abs=0.01)
    assert named(parts, "Attic").extents == pytest.approx([6.2, 2.35, 4.2], abs=0.001)
    assert named(parts, "Attic").bounds[0, 1] == pytest.approx(2.5)


def test_openings_have_lintels_and_windows_sills_on_the_right_side_of_the_house(parts):
    def solid_at(x, y):
        return [is_inside(named(parts, "Floor 1 walls"), x, height, y) for height in (0.4, 1.5, 2.3)]

    assert [solid_at(*door) for door in [(500, 0), (400, 350), (300, 450), (800, 700)]] == [[False, False, True]] * 4
    assert [solid_at(*window) for window in [(900, 100), (-90, 225)]] == [[True, False, True]] * 2
    assert (solid_at(840, 40), solid_at(950, 0)) == ([True] * 3, [False] * 3)
    assert is_inside(named(parts, "Floor 1 window 1"), 900, 1.5, 100)
    assert is_inside(named(parts, "Floor 1 door 2"), 400, 1.5, 350)


def test_furniture_is_turned_as_on_the_plan(parts):
    """Its headboard is at the top, turned 120 degrees clockwise: to the lower right."""
    board = max((part.mesh for part in parts if " bed 1" in part.name), key=lambda mesh: mesh.bounds[1, 1])
    x, _, z = board.centroid - (-2.55, 0, -1.2)
    assert np.degrees(np.arctan2(x, -z)) == pytest.approx(120, abs=1)


def test_only_the_estimated_storey_says_so_in_its_names(parts):
    assert {(part.name.split()[0], "estimated scale" in part.name) for part in parts} == {
        ("Floor", False),
        ("Attic", True),
    }


def test_what_is_inferred_is_named_so_and_has_colours_of_its_own(kind, tmp_path):
    plan = two_storeys()
    floor = plan.floors[0]
    for element in (floor.walls[9], floor.walls[14], *floor.openings[1:3], floor.openings[4], floor.symbols[0]):
        element.origin = "inferred"
    parts = read(kind, plan, tmp_path)
    inferred = [part for part in parts if "inferred" in part.name]
    things = {part.name.removeprefix("Floor 1 inferred ").partition(" part")[0] for part in inferred}
    assert things == {"walls", "railings", "door 2", "door 3", "window 1", "room 3 Bathroom", "bed 1"}
    assert all(part.material.startswith("inferred") == ("inferred" in part.name) for part in parts)
    assert not {part.colour for part in inferred} & {part.colour for part in parts if "inferred" not in part.name}
    assert all(part.mesh.is_volume for part in parts)
    assert [is_inside(named(parts, f"Floor 1 {name}"), 400, 1, 200) for name in ("walls", "inferred walls")] == [0, 1]
    slab, hatch = (part.mesh for part in inferred if "Bathroom" in part.name)
    assert hatch.body_count > 5
    assert hatch.volume / hatch.extents[1] == pytest.approx(0.25 * slab.volume / 0.15, rel=0.05)


def test_a_gate_is_cut_out_of_its_railing(kind, tmp_path):
    plan = two_storeys()
    plan.floors[0].openings.append(Opening(id="gate", wall="w16", kind="door", offset=100, width=80, door_type="open"))
    railings = named(read(kind, plan, tmp_path), "Floor 1 railings")
    assert [is_inside(railings, x, 0.5, 850) for x in (630, 700, 770)] == [True, False, True]


def test_names_stay_names_and_floors_that_share_one_stay_apart(kind, tmp_path):
    floors = [box_floor(name=name) for name in [*HOSTILE, "Flat", "Flat"]]
    for floor in floors:
        floor.rooms[0].name = floor.name
    parts = read(kind, Plan(floors=floors), tmp_path, "a # b")
    assert [(len(part.mesh.faces) > 0, part.material) for part in parts] == [(True, "wall"), (True, "other")] * 8
    assert len({part.name for part in parts}) == 16
    assert "寝室 room 1 寝室" in {part.name for part in parts}
    assert trimesh.util.concatenate([part.mesh for part in parts]).extents == pytest.approx([4.1, 21.2, 3.1], abs=0.01)
