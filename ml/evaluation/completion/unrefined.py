"""What the network says before refinement, to measure what refinement adds."""

from typing import Any

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry import mapping

from ml.completion.boxes import centres, sizes, to_bounds
from ml.completion.building import USUAL_WALL_METRES
from ml.completion.choosing import Choice, Chooser
from ml.completion.doors import LEAST_SUPPORT
from ml.completion.guesses import Guesser
from ml.completion.hints import Hints
from ml.completion.homes import CLASSES, MASK_SIZE
from ml.completion.site import Site
from ml.completion.upright import upright
from ml.evaluation.completion.figures import DOOR_METRES
from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import compose, inverse


def unrefined(guesser: Guesser, plan: Plan) -> dict[str, Any]:
    """The plan's GeoJSON, with each chosen room's mask and each likely door added as they are."""
    data = to_geojson(plan)
    for floor, entry in zip(plan.floors, data["floors"], strict=True):
        level, matrix = upright(floor)
        site = Site(FloorGeometry(level), None)
        rooms, doors = guesser(site.home, Hints(), site.has_known_doors, None)
        found: list[tuple[str, str, Any]]
        found = [("room", choice.type, _masked(choice)) for choice in Chooser(rooms, doors).choose()]
        middles, chances = centres(doors.boxes), doors.chances.copy()
        is_near = np.linalg.norm(middles[:, None] - middles, axis=-1) < DOOR_METRES
        while chances.size and (support := is_near @ chances).max() > LEAST_SUPPORT / 2:
            guess, kind = np.unravel_index(support.argmax(), support.shape)
            box = np.average(doors.boxes, axis=0, weights=is_near[guess] * chances[:, kind])
            reach = sizes(box) * (sizes(box) == sizes(box).max()) / 2
            line = shapely.LineString([centres(box) - reach, centres(box) + reach])
            found.append(("door", CLASSES[kind].removesuffix(" door"), line))
            chances[is_near[guess]] = 0
        to_file = compose(entry["transform"], inverse(matrix))
        data["features"] += [
            {
                "type": "Feature",
                "properties": {"kind": kind, "type": name, "inferred": True},
                "geometry": mapping(affinity.affine_transform(shape, to_file)),
            }
            for kind, name, shape in found
            if not shape.is_empty
        ]
    return data


def _masked(choice: Choice) -> Any:
    left, top, right, bottom = to_bounds(choice.box)
    xs, ys = np.linspace(left, right, MASK_SIZE + 1), np.linspace(top, bottom, MASK_SIZE + 1)
    rows, columns = np.nonzero(choice.mask > 0.5)
    cells = shapely.box(xs[columns], ys[rows], xs[columns + 1], ys[rows + 1])
    return shapely.union_all(cells).buffer(-USUAL_WALL_METRES / 2, join_style="mitre")
