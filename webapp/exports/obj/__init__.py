"""Wavefront OBJ with its MTL: metres, y up."""

import re

import numpy as np

from ml.plan.document import Plan
from ml.plan.room_styles import ROOM_STYLES
from webapp.exports.obj.building import solids
from webapp.exports.obj.mesh import extrude

COLOURS = {"wall": "#f2f0eb", "railing": "#7c858f", "glass": "#a9d3ec"}
COLOURS |= {room_type: style.colour for room_type, style in ROOM_STYLES.items()}
GLASS_OPACITY = 0.35


def files(plan: Plan, stem: str) -> dict[str, bytes]:
    library = f"{_word(stem)}.mtl"
    lines = ["# Floorsmith plan. Units: metres. Up: +y."]
    if any(floor.scale.source == "estimated" for floor in plan.floors):
        lines.append("# The scale is estimated: all sizes are approximate.")
    lines.append(f"mtllib {library}")
    materials = set()
    vertex_count = normal_count = 0
    for solid in solids(plan):
        triangles = np.array(list(extrude(solid.layers))).reshape(-1, 3, 3) + solid.origin
        if not len(triangles):
            continue
        facing = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        facing /= np.linalg.norm(facing, axis=1, keepdims=True).clip(1e-300)
        vertices, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
        normals, sides = np.unique(facing.round(4) + 0.0, axis=0, return_inverse=True)
        lines += [f"o {_word(solid.name)}", f"usemtl {solid.material}"]
        lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in vertices.tolist()]
        lines += [f"vn {x:g} {y:g} {z:g}" for x, y, z in normals.tolist()]
        faces = np.column_stack([corners.reshape(-1, 3) + vertex_count, sides.reshape(-1) + normal_count]) + 1
        lines += [f"f {a}//{n} {b}//{n} {c}//{n}" for a, b, c, n in faces.tolist()]
        vertex_count += len(vertices)
        normal_count += len(normals)
        materials.add(solid.material)
    return {
        f"{stem}.obj": "\n".join([*lines, ""]).encode(),
        library: "".join(map(_material, sorted(materials))).encode(),
    }


def _material(name: str) -> str:
    colour = " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(COLOURS[name][1:]))
    return f"newmtl {name}\nKd {colour}\nKs 0 0 0\nd {GLASS_OPACITY if name == 'glass' else 1}\nillum 1\n\n"


def _word(text: str) -> str:
    """OBJ has no quoting: a space ends a name, `#` starts a comment and a backslash joins two lines."""
    return re.sub(r"[^\w.-]", "_", text)
