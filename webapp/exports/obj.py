"""Wavefront OBJ with its MTL: metres, y up."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ml.plan.document import Plan
from ml.plan.geometry import box_points
from webapp.exports.model import ESTIMATED_NOTE, Storey, colour_of, storeys


def files(plan: Plan, stem: str) -> dict[str, bytes]:
    library, levels = f"{_word(stem)}.mtl", list(storeys(plan))
    lines = ["# Floorsmith plan. Units: metres. Up: +y."]
    if any(storey.is_estimated for storey in levels):
        lines.append(f"# {ESTIMATED_NOTE}")
    lines.append(f"mtllib {library}")
    materials = set()
    vertex_count = normal_count = 0
    for name, material, vertices, faces in (part for storey in levels for part in _objects(storey)):
        facings, sides = np.unique(_normals(vertices[faces]).round(4) + 0.0, axis=0, return_inverse=True)
        lines += [f"o {_word(name)}", f"usemtl {material}"]
        lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in vertices.tolist()]
        lines += [f"vn {x:g} {y:g} {z:g}" for x, y, z in facings.tolist()]
        rows = np.column_stack([faces + vertex_count, sides.reshape(-1) + normal_count]) + 1
        lines += [f"f {a}//{n} {b}//{n} {c}//{n}" for a, b, c, n in rows.tolist()]
        vertex_count += len(vertices)
        normal_count += len(facings)
        materials.add(material)
    return {
        f"{stem}.obj": "\n".join([*lines, ""]).encode(),
        library: "".join(map(_material, sorted(materials))).encode(),
    }


def _objects(storey: Storey) -> Iterator[tuple[str, str, NDArray[np.float64], NDArray[np.uint32]]]:
    """One for each part, since parts that touch would not be closed once a reader had welded them."""
    for solid in storey.solids:
        for number, (material, mesh) in enumerate(solid.parts, 1):
            vertices = mesh.vertices.copy()
            if solid.box:
                vertices[:, ::2] = box_points(solid.box, vertices[:, ::2])
            name = f"{storey.title} {solid.title}" + (f" part {number}" if len(solid.parts) > 1 else "")
            yield name, material, vertices + storey.origin, mesh.faces


def _normals(triangles: NDArray[np.float64]) -> NDArray[np.float64]:
    facing = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return np.asarray(facing / np.linalg.norm(facing, axis=1, keepdims=True).clip(1e-300), np.float64)


def _material(name: str) -> str:
    (red, green, blue), opacity = colour_of(name)
    return f"newmtl {name}\nKd {red:.3f} {green:.3f} {blue:.3f}\nKs 0 0 0\nd {opacity}\nillum 1\n\n"


def _word(text: str) -> str:
    """OBJ has no quoting: a space ends a name, `#` starts a comment and a backslash joins two lines."""
    return re.sub(r"[^\w.-]+", "_", text)
