"""The solids of a plan, in metres, with its storeys stacked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import shapely

from ml.plan.document import Floor, Plan, Point
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import transform
from webapp.exports.model.fittings import furniture, openings
from webapp.exports.model.floors import room_floors
from webapp.exports.model.solid import SLAB, Solid
from webapp.exports.model.walls import railings, walls
from webapp.exports.names import floor_name

ESTIMATED_NOTE = "The scale is estimated: all sizes are approximate."


@dataclass(frozen=True)
class Storey:
    name: str
    is_estimated: bool
    ceiling: float
    bounds: tuple[float, float, float, float]
    start: Point  # a place to stand, in the largest room
    solids: list[Solid]
    origin: tuple[float, float, float] = (0, 0, 0)  # added to each vertex

    @property
    def title(self) -> str:
        """A program that imports a model shows its names, and drops its comments."""
        return f"{self.name} (estimated scale)" if self.is_estimated else self.name

    @property
    def middle(self) -> complex:
        left, top, right, bottom = self.bounds
        return complex(left + right, top + bottom) / 2


def storeys(plan: Plan) -> Iterator[Storey]:
    """The origin is in the middle of the lowest floor, on its surface."""
    built = [_built(floor.model_dump_json()) for floor in plan.floors]
    datums = list(_datums(plan, built))
    middles = (storey.middle - datum for storey, datum in zip(built, datums, strict=True) if storey.solids)
    middle, level = next(middles, 0j), 0.0
    for name, storey, datum in zip(_names(plan), built, datums, strict=True):
        yield replace(storey, name=name, origin=(-(datum + middle).real, level, -(datum + middle).imag))
        level += storey.ceiling + SLAB


def _datums(plan: Plan, built: list[Storey]) -> Iterator[complex]:
    """The points that lie over one another."""
    datum, below = 0j, None
    for floor, storey in zip(plan.floors, built, strict=True):
        footprint = shapely.box(*storey.bounds)
        if floor.datum:
            datum = complex(*floor.datum) * floor.scale.metres_per_unit
        # Floors from different pages, or side by side on one, say nothing of how they line up: centre those.
        elif floor.source or not footprint.intersects(below):
            datum = storey.middle
        yield datum
        below = footprint


def _names(plan: Plan) -> list[str]:
    """Readers merge objects that share a name."""
    names = [floor_name(floor, number) for number, floor in enumerate(plan.floors)]
    counts = Counter(names)
    return [f"{name} {number}" if counts[name] > 1 else name for number, name in enumerate(names, 1)]


@lru_cache(maxsize=8)
def _built(floor_json: str) -> Storey:
    """Cached, since the editor asks for the whole building after each change to one floor."""
    floor = Floor.model_validate_json(floor_json)
    transform(floor, (floor.scale.metres_per_unit, 0, 0, floor.scale.metres_per_unit, 0, 0))
    geometry = FloorGeometry(floor)
    cuts = list(openings(geometry))
    solids = [*walls(geometry, cuts), *railings(geometry), *(cut.solid for cut in cuts)]
    solids += [*room_floors(geometry), *furniture(floor)]
    outlines = [room.outline for room in geometry.rooms]
    largest = outlines[shapely.area(outlines).argmax()] if outlines else None
    start = (largest or shapely.box(*geometry.bounds).envelope).point_on_surface()
    return Storey(
        name=floor.name,
        is_estimated=floor.scale.source == "estimated",
        ceiling=floor.ceiling_metres,
        bounds=geometry.bounds,
        start=(start.x, start.y),
        solids=[solid for solid in solids if solid.parts],
    )
