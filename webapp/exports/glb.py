"""Binary glTF: metres, y up. Each storey is a node, with one mesh for each material."""

from collections import defaultdict

import numpy as np

from ml.plan.document import Plan
from ml.plan.units import Units
from webapp.exports.model import colour_of, storeys
from webapp.exports.model.mesh import Mesh, normals


def files(plan: Plan, stem: str, units: Units = "metric") -> dict[str, bytes]:
    # Imported here, since it would add half a second to the start of every command.
    import trimesh
    from trimesh.visual.material import PBRMaterial

    scene = trimesh.Scene(metadata={"is_scale_estimated": any(f.scale.source == "estimated" for f in plan.floors)})
    for number, storey in enumerate(storeys(plan), 1):
        node = f"floor-{number}"
        scene.graph.update(node, translation=storey.origin, metadata={"title": storey.name})
        by_material: dict[str, list[Mesh]] = defaultdict(list)
        for solid in storey.solids:
            by_material[solid.material].append(solid.mesh)
        for name, meshes in by_material.items():
            triangles = np.concatenate(meshes)
            colour, opacity = colour_of(name)
            material = PBRMaterial(
                name=name,
                baseColorFactor=[*(channel**2.2 for channel in colour), opacity],  # glTF's colours are linear
                metallicFactor=0,
                roughnessFactor=0.9 if opacity == 1 else 0.1,
                alphaMode="OPAQUE" if opacity == 1 else "BLEND",
            )
            mesh = trimesh.Trimesh(
                vertices=triangles.reshape(-1, 3),
                faces=np.arange(3 * len(triangles)).reshape(-1, 3),
                vertex_normals=normals(triangles).repeat(3, axis=0),
                visual=trimesh.visual.TextureVisuals(material=material),
                process=False,
            )
            scene.add_geometry(mesh, f"{node}-{name}", f"{node}-{name}", parent_node_name=node)
    return {f"{stem}.glb": trimesh.exchange.gltf.export_glb(scene, include_normals=True)}
