"""Wavefront OBJ with its MTL: metres, y up."""

import re

import numpy as np

from ml.plan.document import Plan
from ml.plan.units import Units
from webapp.exports.model import colour_of, storeys
from webapp.exports.model.mesh import normals


def files(plan: Plan, stem: str, units: Units = "metric") -> dict[str, bytes]:
    library = f"{_word(stem)}.mtl"
    lines = ["# Floorsmith plan. Units: metres. Up: +y."]
    if any(floor.scale.source == "estimated" for floor in plan.floors):
        lines.append("# The scale is estimated: all sizes are approximate.")
    lines.append(f"mtllib {library}")
    materials = set()
    vertex_count = normal_count = 0
    for storey, solid in [(level, part) for level in storeys(plan) for part in level.solids]:
        triangles = solid.mesh + storey.origin
        vertices, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
        facings, sides = np.unique(normals(triangles).round(4) + 0.0, axis=0, return_inverse=True)
        lines += [f"o {_word(storey.name)}_{_word(solid.name)}", f"usemtl {solid.material}"]
        lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in vertices.tolist()]
        lines += [f"vn {x:g} {y:g} {z:g}" for x, y, z in facings.tolist()]
        faces = np.column_stack([corners.reshape(-1, 3) + vertex_count, sides.reshape(-1) + normal_count]) + 1
        lines += [f"f {a}//{n} {b}//{n} {c}//{n}" for a, b, c, n in faces.tolist()]
        vertex_count += len(vertices)
        normal_count += len(facings)
        materials.add(solid.material)
    return {
        f"{stem}.obj": "\n".join([*lines, ""]).encode(),
        library: "".join(map(_material, sorted(materials))).encode(),
    }


def _material(name: str) -> str:
    (red, green, blue), opacity = colour_of(name)
    return f"newmtl {name}\nKd {red:.3f} {green:.3f} {blue:.3f}\nKs 0 0 0\nd {opacity}\nillum 1\n\n"


def _word(text: str) -> str:
    """OBJ has no quoting: a space ends a name, `#` starts a comment and a backslash joins two lines."""
    return re.sub(r"[^\w.-]", "_", text)
