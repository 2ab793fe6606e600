"""Turns the floors that are drawn over one picture into that picture's labels."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry import shape

from ml.datasets.layers import Labels, Layer
from ml.plan.document import Element, Floor, Plan, Scale, Source
from ml.plan.geojson import to_geojson
from ml.plan.transform import apply, compose, magnification

SCALE_TOLERANCE = 0.02
SMALLEST_PIXELS = 16
MOST_OVERHANG = 1  # how far beyond the picture anything may lie, in picture sides
DROPPED_MEMBERS = ("confidence", "inferred")


def floors_on(plan: Plan, page: int, width: int, height: int) -> list[Floor]:
    """Leaves out those that are drawn beside the page, or were imported with a picture of another size."""
    return [
        floor
        for floor in plan.floors
        if (source := floor.source)
        and (source.page, source.width, source.height) == (page, width, height)
        and _lies_on(floor, source)
    ]


def gaps(floors: Sequence[Floor]) -> dict[Layer, str]:
    """The layers that cannot be called complete, and why, in words for the user."""
    reasons: dict[Layer, str] = {}
    # An inferred wall shapes the rooms on both its sides, and holds its doors.
    if _has_inferred([wall for floor in floors for wall in floor.walls]):
        reasons |= dict.fromkeys(("rooms", "walls", "openings"), "Some walls are inferred, not seen.")
    if _has_inferred([room for floor in floors for room in floor.rooms]):
        reasons["rooms"] = "Some rooms are inferred, not seen."
    if _has_inferred([opening for floor in floors for opening in floor.openings]):
        reasons["openings"] = "Some doors or windows are inferred, not seen."
    if _has_inferred([symbol for floor in floors for symbol in floor.symbols]):
        reasons["symbols"] = "Some furniture is inferred, not seen."
    sizes = [floor.scale.metres_per_unit / magnification(floor.source.transform) for floor in floors if floor.source]
    if any(floor.scale.source == "estimated" for floor in floors):
        reasons["scale"] = "The scale is only estimated."
    elif not math.isclose(min(sizes), max(sizes), rel_tol=SCALE_TOLERANCE):
        reasons["scale"] = "The floors on one page have different scales."
    return reasons


def sheet_labels(floors: Sequence[Floor], width: int, height: int) -> Labels:
    """In the pixels of a copy of their picture of this size. A photograph's copy is the flattened one."""
    first = _on_copy(floors[0], width, height)
    metres_per_pixel = floors[0].scale.metres_per_unit / magnification(first.transform)
    placed = []
    for number, floor in enumerate(floors, 1):
        source = _on_copy(floor, width, height)
        # A file has one scale. `gaps` says whether it is true of every floor.
        scale = Scale(metres_per_unit=metres_per_pixel * magnification(source.transform), source=floor.scale.source)
        placed.append(floor.model_copy(update={"id": f"f{number}", "name": "", "source": source, "scale": scale}))
    labels = to_geojson(Plan(floors=placed))
    return labels | {"features": list(_in_picture(labels["features"], max(width, height)))}


def _in_picture(features: list[dict[str, Any]], side: int) -> Iterator[dict[str, Any]]:
    printed = set()
    for feature in features:
        members = feature["properties"]
        if members["inferred"] or not feature["geometry"]["coordinates"]:
            continue
        points = shapely.get_coordinates(shape(feature["geometry"]))
        if np.abs(points).max() > (2 + MOST_OVERHANG) * side:
            continue
        if members["kind"] in ("text", "dimension"):
            # The user's own notes are not in the picture, and each floor has a copy of the numbers that give its scale.
            place = points.round().astype(int).tobytes()
            if members["origin"] != "recognised" or place in printed:
                continue
            printed.add(place)
        yield feature | {"properties": {name: value for name, value in members.items() if name not in DROPPED_MEMBERS}}


def _on_copy(floor: Floor, width: int, height: int) -> Source:
    assert floor.source
    shrink = (width / floor.source.width, 0, 0, height / floor.source.height, 0, 0)
    return Source(width=width, height=height, transform=compose(shrink, floor.source.transform))


def _has_inferred(elements: Sequence[Element]) -> bool:
    return any(element.origin == "inferred" for element in elements)


def _lies_on(floor: Floor, source: Source) -> bool:
    if not floor.walls or not 1e-6 < magnification(source.transform) < 1e6:
        return False
    points = np.array([apply(source.transform, (node.x, node.y)) for node in floor.nodes])
    size = np.array([source.width, source.height])
    inside = np.clip(points, 0, size)
    return bool(
        (np.ptp(inside, axis=0) >= SMALLEST_PIXELS).all() and (np.abs(points - inside) <= MOST_OVERHANG * size).all()
    )
