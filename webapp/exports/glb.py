"""Binary glTF: metres, y up. Each storey is a node, with a named node for each solid.

Furniture of one kind shares a mesh. Faces are flat and share their vertices, so there are no normals: glTF has the
reader take them from the winding. This is written directly, since the editor waits for it after every gesture and a
general writer takes longer than building the model does.
"""

import json
import math
import struct
from typing import Any

import numpy as np

from ml.plan.document import Plan
from webapp.exports.model import ESTIMATED_NOTE, Storey, colour_of, storeys
from webapp.exports.model.mesh import Mesh
from webapp.exports.model.solid import Parts, Solid

FLOAT, UNSIGNED_INT = 5126, 5125
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963

Json = dict[str, Any]


def files(plan: Plan, stem: str) -> dict[str, bytes]:
    levels = list(storeys(plan))
    shapes: dict[Parts, int] = {}
    nodes: list[Json] = []
    roots = []
    for storey in levels:
        first = len(nodes)
        nodes += [_node(solid, shapes.setdefault(solid.parts, len(shapes))) for solid in storey.solids]
        roots.append(len(nodes))
        nodes.append(_storey_node(storey, list(range(first, len(nodes)))))
    materials = list(dict.fromkeys(material for parts in shapes for material, _ in parts))
    accessors, views, binary = _buffer([mesh for parts in shapes for _, mesh in parts])
    pairs = iter(range(0, len(accessors), 2))
    meshes = [{"primitives": [_primitive(next(pairs), materials.index(name)) for name, _ in parts]} for parts in shapes]
    is_estimated = any(storey.is_estimated for storey in levels)
    scene = {"name": ESTIMATED_NOTE if is_estimated else "Plan", "extras": {"is_scale_estimated": is_estimated}}
    document = {
        "asset": {"version": "2.0", "generator": "Floorsmith"},
        "scene": 0,
        "scenes": [scene | _unless_empty(nodes=roots)],
    } | _unless_empty(
        nodes=nodes,
        meshes=meshes,
        materials=[_material(name) for name in materials],
        accessors=accessors,
        bufferViews=views,
        buffers=[{"byteLength": len(binary)}] if binary else [],
    )
    chunks = _chunk(b"JSON", json.dumps(document, separators=(",", ":")).encode()) + _chunk(b"BIN\0", binary)
    return {f"{stem}.glb": struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks}


def _storey_node(storey: Storey, children: list[int]) -> Json:
    extras = {
        "name": storey.name,
        "is_scale_estimated": storey.is_estimated,
        "ceiling_metres": storey.ceiling,
        # No lists here: Assimp 5.2 aborts on converting a file that has one among its extras.
        "start_x": storey.start[0],
        "start_z": storey.start[1],
    }
    return {"name": storey.title, "translation": storey.origin, "extras": extras} | _unless_empty(children=children)


def _node(solid: Solid, mesh: int) -> Json:
    node: Json = {"name": solid.title, "mesh": mesh}
    if box := solid.box:
        half_turn = math.radians(box.angle) / 2  # clockwise from above, and so about -y
        node["translation"] = box.centre[0], 0, box.centre[1]
        node["rotation"] = 0, -math.sin(half_turn), 0, math.cos(half_turn)
        node["scale"] = box.width, 1, box.depth
    return node


def _primitive(accessor: int, material: int) -> Json:
    return {"attributes": {"POSITION": accessor}, "indices": accessor + 1, "material": material}


def _material(name: str) -> Json:
    colour, opacity = colour_of(name)
    surface = {
        "baseColorFactor": [*(channel**2.2 for channel in colour), opacity],  # glTF's colours are linear
        "metallicFactor": 0,
        "roughnessFactor": 0.1 if name == "glass" else 0.9,
    }
    return {"name": name, "pbrMetallicRoughness": surface, "alphaMode": "OPAQUE" if opacity == 1 else "BLEND"}


def _buffer(meshes: list[Mesh]) -> tuple[list[Json], list[Json], bytes]:
    """Two accessors for each mesh, into a view of all the vertices and a view of all the faces."""
    if not meshes:
        return [], [], b""
    vertices = np.concatenate([mesh.vertices for mesh in meshes]).astype("<f4")
    faces = np.concatenate([mesh.faces for mesh in meshes]).astype("<u4")
    starts = np.cumsum([(0, 0), *((len(mesh.vertices), len(mesh.faces)) for mesh in meshes[:-1])], axis=0)
    lows, highs = (extreme.reduceat(vertices, starts[:, 0]).tolist() for extreme in (np.minimum, np.maximum))
    accessors: list[Json] = []
    for mesh, (vertex_at, face_at), low, high in zip(meshes, (12 * starts).tolist(), lows, highs, strict=True):
        places = {"bufferView": 0, "byteOffset": vertex_at, "count": len(mesh.vertices), "min": low, "max": high}
        corners = {"bufferView": 1, "byteOffset": face_at, "count": mesh.faces.size}
        accessors += [
            places | {"type": "VEC3", "componentType": FLOAT},
            corners | {"type": "SCALAR", "componentType": UNSIGNED_INT},
        ]
    views = [
        {"buffer": 0, "byteOffset": 0, "byteLength": vertices.nbytes, "byteStride": 12, "target": ARRAY_BUFFER},
        {"buffer": 0, "byteOffset": vertices.nbytes, "byteLength": faces.nbytes, "target": ELEMENT_ARRAY_BUFFER},
    ]
    return accessors, views, vertices.tobytes() + faces.tobytes()


def _chunk(kind: bytes, content: bytes) -> bytes:
    padded = content + b" " * (-len(content) % 4)
    return struct.pack("<I4s", len(padded), kind) + padded if content else b""


def _unless_empty(**lists: list[Any]) -> Json:
    """glTF allows no empty list."""
    return {name: items for name, items in lists.items() if items}
