from collections.abc import Iterable
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from ml.plan.document import Box
from webapp.exports.model.mesh import Mesh, prism

SLAB = 0.15

Parts = tuple[tuple[str, Mesh], ...]  # closed meshes, each with its material


@dataclass(frozen=True)
class Solid:
    name: str
    parts: Parts
    is_inferred: bool = False
    box: Box | None = None  # if given, the parts are a metre square about the origin, and are fitted to it

    @property
    def title(self) -> str:
        return f"inferred {self.name}" if self.is_inferred else self.name


def prisms(material: str, shapes: Iterable[BaseGeometry], bottom: float, top: float) -> Parts:
    return parts_of(material, [prism(shape, bottom, top) for shape in shapes if not shape.is_empty])


def parts_of(material: str, meshes: Iterable[Mesh]) -> Parts:
    """Without those that were too thin to build."""
    return tuple((material, mesh) for mesh in meshes if len(mesh.faces))
