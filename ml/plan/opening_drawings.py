"""The one drawing of each kind of door and window, for the canvas, the SVG and the mesh."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from pydantic import Field
from shapely import LineString, Polygon

from ml.plan.document import Model, Opening
from ml.plan.geometry import FloorGeometry

# Along the opening from its hinge, as a share of its width. Then out to the side that it opens to, as the sum of a
# share of its width, a share of the wall's thickness, and metres.
Place = tuple[float, float, float, float]

LEAF_METRES = 0.04
LEAF_SHARE = 0.05


class OpeningPart(Model):
    points: list[Place]
    material: str | None = Field(default=None, description="None for a line.")
    is_dashed: bool = False


class OpeningDrawing(Model):
    when: dict[str, list[str]] = Field(description="The values that an opening must have. The first match is drawn.")
    follows_curve: bool
    parts: list[OpeningPart]


def opening_shapes(opening: Opening, geometry: FloorGeometry) -> Iterator[tuple[OpeningPart, LineString | Polygon]]:
    """Nothing for an opening that has slid off the end of its wall."""
    span = geometry.span(opening)
    if not isinstance(span, LineString):
        return
    drawing = next(d for d in OPENINGS if all(getattr(opening, name) in values for name, values in d.when.items()))
    line = span if drawing.follows_curve else LineString([span.coords[0], span.coords[-1]])
    across = (line.length, geometry.walls[opening.wall].thickness, 1 / geometry.floor.scale.metres_per_unit)
    track = shapely.get_coordinates(line) @ (1, 1j)
    stations = np.append(0, np.cumsum(abs(np.diff(track)))) / line.length
    for part in drawing.parts:
        places = np.array(part.points)
        along = 1 - places[:, 0] if opening.hinge == "end" else places[:, 0]
        on_line, behind, ahead = (np.interp(along + step, stations, track) for step in (0, -0.01, 0.01))
        # On a y-down page, a quarter turn by -1j is to the left.
        outward = (ahead - behind) / abs(ahead - behind) * (-1j if opening.swing == "left" else 1j)
        points = on_line + outward * (places[:, 1:] @ across)
        yield part, (Polygon if part.material else LineString)(np.column_stack([points.real, points.imag]))


def _run(start: float, end: float, thicknesses: float = 0, metres: float = 0) -> list[Place]:
    return [(start + (end - start) * step / 8, 0, thicknesses, metres) for step in range(9)]


def _panel(start: float, end: float, near: float, far: float) -> OpeningPart:
    return OpeningPart(points=_run(start, end, metres=near) + _run(end, start, metres=far), material="door")


def _swing(hinge: float, reach: float) -> list[OpeningPart]:
    width, edge = abs(reach), hinge + math.copysign(LEAF_SHARE * abs(reach), reach)
    turns = (math.pi / 2 * step / 16 for step in range(17))
    return [
        OpeningPart(points=[(hinge + reach * math.sin(turn), width * math.cos(turn), 0.5, 0) for turn in turns]),
        OpeningPart(
            points=[(hinge, 0, 0.5, 0), (hinge, width, 0.5, 0), (edge, width, 0.5, 0), (edge, 0, 0.5, 0)],
            material="door",
        ),
    ]


def _fold(jamb: float, step: float) -> OpeningPart:
    outer: list[Place] = [(jamb, 0, 0, 0), (jamb + step, 0.2, 0.5, 0), (jamb + 2 * step, 0, 0, 0)]
    inner: list[Place] = [(jamb + 1.8 * step, 0, 0, 0), (jamb + step, 0.15, 0.5, 0), (jamb + 0.2 * step, 0, 0, 0)]
    return OpeningPart(points=outer + inner, material="door")


_SIDE = {"swing": ["left", "right"]}
OPENINGS = [
    OpeningDrawing(
        when={"kind": ["window"]},
        follows_curve=True,
        parts=[
            OpeningPart(points=_run(0, 1, 0.47) + _run(1, 0, -0.47), material="glass"),
            OpeningPart(points=_run(0, 1)),
        ],
    ),
    OpeningDrawing(
        when={"door_type": ["open"]}, follows_curve=True, parts=[OpeningPart(points=_run(0, 1), is_dashed=True)]
    ),
    OpeningDrawing(
        when={"leaf": ["sliding"]},
        follows_curve=True,
        parts=[_panel(0, 0.55, 0, LEAF_METRES), _panel(0.45, 1, -LEAF_METRES, 0)],
    ),
    OpeningDrawing(when={"leaf": ["folding"], **_SIDE}, follows_curve=False, parts=[_fold(0, 1 / 8), _fold(1, -1 / 8)]),
    OpeningDrawing(when={"leaf": ["double"], **_SIDE}, follows_curve=False, parts=_swing(0, 0.5) + _swing(1, -0.5)),
    OpeningDrawing(when={"hinge": ["start", "end"], **_SIDE}, follows_curve=False, parts=_swing(0, 1)),
    # A door whose swing nobody knows is drawn shut.
    OpeningDrawing(when={}, follows_curve=True, parts=[_panel(0, 1, -LEAF_METRES / 2, LEAF_METRES / 2)]),
]
