"""How large a plan from outside may be. The limits keep every export of it quick and finite."""

import re
from collections.abc import Iterator

from ml.plan.crossings import is_tangled
from ml.plan.document import Floor, Plan

MAX_FLOORS = 60
MAX_WALLS = 3000
MAX_ELEMENTS = 10_000
MAX_TEXT = 500
MAX_METRES = 10_000
MAX_WALL_METRES = 5
MAX_CEILING_METRES = 30
MAX_BULGE = 10
METRES_PER_UNIT = (1e-5, 10)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL takes no NUL, and UTF-8 no half of a surrogate pair


def check_limits(plan: Plan) -> None:
    """Raises ValueError, with a message for the user."""
    if len(plan.floors) > MAX_FLOORS:
        raise ValueError(f"A plan may have at most {MAX_FLOORS} floors.")
    if len({floor.id for floor in plan.floors}) < len(plan.floors):
        raise ValueError("Two floors share an id.")
    for floor in plan.floors:
        for excess in _excesses(floor):
            raise ValueError(f"A floor may not have {excess}.")


def quotable(message: str) -> str:
    """A message that may quote bad input, fit to be stored and sent."""
    return UNSTORABLE.sub("\ufffd", message)


def _excesses(floor: Floor) -> Iterator[str]:
    unit, ids = floor.scale.metres_per_unit, floor.ids()
    if len(floor.walls) > MAX_WALLS:
        yield f"more than {MAX_WALLS:,} walls"
    if len(ids) + len(floor.doubts) + len(floor.scale.evidence) > MAX_ELEMENTS:
        yield f"more than {MAX_ELEMENTS:,} elements"
    texts = [*ids, *_texts(floor)]
    if max(map(len, texts)) > MAX_TEXT:
        yield f"a text of more than {MAX_TEXT} characters"
    if UNSTORABLE.search("".join(texts)):
        yield "a text with a null or broken character in it"
    if not METRES_PER_UNIT[0] <= unit <= METRES_PER_UNIT[1]:
        yield f"a scale outside {METRES_PER_UNIT[0]:g} to {METRES_PER_UNIT[1]:g} metres a unit"
    if max(map(abs, _lengths(floor)), default=0) * unit > MAX_METRES:
        yield f"anything more than {MAX_METRES // 1000} km long or from its origin"
    if any(wall.thickness * unit > MAX_WALL_METRES for wall in floor.walls):
        yield f"a wall more than {MAX_WALL_METRES} m thick"
    if any(abs(wall.bulge) > MAX_BULGE for wall in floor.walls):
        yield f"a wall with a bulge over {MAX_BULGE}"
    if floor.ceiling_metres > MAX_CEILING_METRES:
        yield f"a ceiling higher than {MAX_CEILING_METRES} m"
    if is_tangled(floor):  # last, since it needs the sizes above to be sane
        yield "so many walls that cross or lie over each other"


def _texts(floor: Floor) -> Iterator[str]:
    """All but the elements' ids, and the references that must equal one."""
    yield from (floor.id, floor.name)
    yield from (room.name for room in floor.rooms)
    yield from (label.text for label in floor.labels)
    yield from (symbol.type for symbol in floor.symbols)
    for doubt in floor.doubts:
        yield from (doubt.message, doubt.element or "")
    for measurement in floor.scale.evidence:
        yield from (measurement.label, measurement.element or "")


def _lengths(floor: Floor) -> Iterator[float]:
    yield from floor.datum or ()
    for outline in (floor.boundary or [], *(room.outline for room in floor.rejected)):
        yield from (length for point in outline for length in point)
    for node in floor.nodes:
        yield from (node.x, node.y)
    for opening in floor.openings:
        yield from (opening.offset, opening.width)
    for room in floor.rooms:
        yield from room.anchor
    for box in (*floor.symbols, *floor.labels):
        yield from (*box.centre, box.width, box.depth)
    for dimension in floor.dimensions:
        yield from (*dimension.start, *dimension.end)
