"""Draws wall bodies and railings."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.geometry import FloorGeometry
from ml.synthesis.drawing.canvas import Canvas, rectangle, ring_paths
from ml.synthesis.drawing.style import Style, blend


def draw_walls(canvas: Canvas, style: Style, geometry: FloorGeometry) -> None:
    floor = geometry.floor
    for wall in floor.walls:
        if wall.kind == "railing":
            _draw_railing(canvas, style, geometry.centre_lines[wall.id], wall.thickness)
    gaps = shapely.union_all([
        geometry.jambs(opening).buffer(geometry.walls[opening.wall].thickness / 2 + _overcut(geometry, opening.wall),
                                       cap_style="flat")
        for opening in floor.openings
    ])  # fmt: skip
    masonry = geometry.solid.difference(gaps)
    if style.inner_fill == style.outer_fill and not style.party_fill and style.dice.chance(0.7):
        _draw_body(canvas, style, masonry, style.outer_fill)
        return
    pierced = {opening.wall for opening in floor.openings if opening.kind == "window"}
    bearing = {wall.id for wall in floor.walls if wall.kind == "load_bearing"}
    for walls, fill in ((bearing & pierced, style.outer_fill), (bearing, style.party_fill or style.outer_fill)):
        if style.party_fill or walls is bearing:
            reach = shapely.union_all([geometry.bodies[wall] for wall in sorted(walls)]).buffer(
                0.002, join_style="mitre"
            )
            _draw_body(canvas, style, masonry.intersection(reach), fill)
            masonry = masonry.difference(reach)
    _draw_body(canvas, style, masonry, style.inner_fill)


def _overcut(geometry: FloorGeometry, wall_id: str) -> float:
    """A straight cut through a curved wall must reach past its bow."""
    return 0.12 if geometry.walls[wall_id].bulge else 0.004


def _draw_body(canvas: Canvas, style: Style, body: BaseGeometry, fill: str) -> None:
    dice = style.dice
    is_outlined = fill != "solid" and (fill not in ("grey", "coloured") or dice.chance(0.65))
    # A real outline straddles the wall's face; pulling it in a little keeps the label under the ink.
    rings = ring_paths(body.buffer(-min(style.wall_weight / 4, 0.012), join_style="mitre") if is_outlined else body)
    if not rings:
        return
    canvas.fill(
        rings, {"solid": style.ink, "grey": style.wall_grey, "coloured": style.wall_colour}.get(fill, style.paper)
    )
    if fill in ("hatched", "crossed", "stippled"):
        with canvas.clipped(rings):
            if fill == "stippled":
                _stipple(canvas, style, body)
            for degrees in {"hatched": [45], "crossed": [45, -45], "stippled": []}[fill]:
                canvas.hatch(style.hatch_spacing, degrees, style.ink, style.weight * 0.7)
    elif fill == "blocks":
        _draw_blocks(canvas, style, body)
    elif fill == "layered":
        _draw_layers(canvas, style, body)
    elif fill == "dashed":
        dashes = dice.choice(((0.25, 0.12), (0.4, 0.08, 0.04, 0.08), (0.05, 0.15), (0.3, 0.5), (0.06, 0.08, 0.06, 0.5)))
        weight = style.wall_weight * dice.uniform(0.7, 1.8)
        for ring in ring_paths(body.buffer(-style.construction.outer_wall * 0.42, join_style="mitre")):
            canvas.line(ring, style.ink, weight, dashes)
    if is_outlined:
        canvas.lines(rings, style.ink, style.wall_weight)
    if is_outlined and style.overshoot:
        edges = [(a, b) for ring in rings for a, b in pairwise(ring) if abs(b - a) > 0.05]
        overshoots = [(b - a) / abs(b - a) * style.overshoot * dice.random() for a, b in edges]
        canvas.lines(
            [(a - past, b + past) for (a, b), past in zip(edges, overshoots, strict=True)], style.ink, style.weight
        )


def _draw_blocks(canvas: Canvas, style: Style, body: BaseGeometry) -> None:
    """Short strokes across the wall, as for blockwork or insulation."""
    spacing, lean = style.dice.uniform(0.08, 0.3) + style.weight, style.dice.choice((0, 0, 0.4))
    depth, strokes = style.construction.outer_wall * style.dice.uniform(0.6, 1), []
    for ring in ring_paths(shapely.orient_polygons(body)):
        for start, end in pairwise(ring):
            # Only one face of each wall is stroked from.
            if abs(end - start) > 0.5 and ((end - start) * (1 + 0.3j)).real > 0:
                along = (end - start) / abs(end - start)
                for index, distance in enumerate(np.arange(0, abs(end - start), spacing)):
                    foot = start + along * distance
                    strokes.append((foot, foot + along * depth * complex(lean * (-1) ** index, 1)))
    with canvas.clipped(ring_paths(body)):
        canvas.lines(strokes, style.ink, style.weight * 0.8)


def _draw_layers(canvas: Canvas, style: Style, body: BaseGeometry) -> None:
    """Leaves of brick or board, with insulation between."""
    dice = style.dice
    core = ring_paths(body.buffer(-style.construction.outer_wall * dice.uniform(0.12, 0.33), join_style="mitre"))
    if not core:
        return
    if dice.chance(0.3):
        with canvas.clipped(ring_paths(body)):
            canvas.hatch(style.hatch_spacing, 45, style.ink, style.weight * 0.7)
    canvas.fill(core, style.paper if dice.chance(0.8) else style.wall_grey)
    with canvas.clipped(core):
        for degrees in dice.choice(([], [], [60, -60], [30, -30], [45], [0, 90])):
            canvas.hatch(style.hatch_spacing * 1.2, degrees, style.ink, style.weight * 0.6)
    canvas.lines(core, style.ink, style.weight)


def _stipple(canvas: Canvas, style: Style, body: BaseGeometry) -> None:
    x0, y0, x1, y1 = body.bounds
    arrays = style.dice.arrays()
    places = arrays.uniform((x0, y0), (x1, y1), (int((x1 - x0) * (y1 - y0) * style.dice.uniform(20, 90)), 2))
    places = places[shapely.contains_xy(body, *places.T)]
    strokes = places.view(complex) + arrays.normal(0, 0.025, (len(places), 4)).view(complex)
    canvas.lines(list(strokes), style.ink, style.weight)


def _draw_railing(canvas: Canvas, style: Style, line: shapely.LineString, thickness: float) -> None:
    path = [complex(*point) for point in line.coords]
    if style.railing in ("double", "posts"):
        rings = ring_paths(line.buffer(thickness * 0.6, cap_style="square", join_style="mitre"))
        canvas.fill(rings, style.paper)
        canvas.lines(rings, style.ink, style.weight)
    elif style.railing == "band":
        canvas.fill(ring_paths(line.buffer(0.07, cap_style="square", join_style="mitre")), style.wall_grey)
    elif style.railing == "faint":
        canvas.line(path, blend(style.ink, style.paper, 0.45), style.weight * 0.7)
    else:
        weight = 0.045 if style.railing == "bold" else style.weight * 1.2
        canvas.line(path, style.ink, weight, (0.18, 0.1) if style.railing == "dashed" else ())
    if style.railing == "posts":
        for distance in np.linspace(0, line.length, 2 + int(line.length / 1.4)):
            x, y = line.interpolate(distance).coords[0]
            canvas.fill([rectangle(x - 0.06, y - 0.06, x + 0.06, y + 0.06)], style.ink)
