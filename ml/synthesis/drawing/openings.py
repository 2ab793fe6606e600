"""Draws doors and windows, each in its own frame: x along the wall from the opening's middle, y across it."""

import cmath
import math

from ml.plan.document import Opening
from ml.plan.geometry import FloorGeometry
from ml.synthesis.drawing.canvas import Canvas, arc, rectangle
from ml.synthesis.drawing.style import Style, blend


def draw_openings(canvas: Canvas, style: Style, geometry: FloorGeometry) -> None:
    for opening in geometry.floor.openings:
        start, end = (complex(*point) for point in geometry.jambs(opening).coords)
        half, face = abs(end - start) / 2, geometry.walls[opening.wall].thickness / 2
        if half > 0.05:
            with canvas.frame((start + end) / 2, (end - start) / abs(end - start)):
                if opening.kind == "window":
                    _draw_window(canvas, style, half, face)
                else:
                    _draw_door(canvas, style, opening, half, face)


def _draw_window(canvas: Canvas, style: Style, half: float, face: float) -> None:
    dice, ink, weight = style.dice, style.ink, style.weight
    side = dice.sign()
    canvas.fill([rectangle(-half, -face, half, face)], style.glass)
    near, far = -face, face
    if style.window in ("inset", "casement"):
        middle = side * max(0, face - 0.05) * dice.choice((0, 0.6, 1))
        near, far = middle - 0.04, middle + 0.04
        faces = dice.choice(([], [-face * side], [-face, face]))
        canvas.lines([(complex(-half, y), complex(half, y)) for y in faces], ink, weight)
    canvas.line(rectangle(-half, near, half, far), ink, weight)
    if style.window == "bold":
        canvas.line((-half, half), ink, min(face * 0.7, 0.05))
    elif style.window == "sash":
        canvas.lines(
            [(-half + 0.025j, 0.08 + 0.025j), (-0.08 - 0.025j, half - 0.025j), (-face * 1j, face * 1j)], ink, weight
        )
    elif style.window == "casement":
        for hinge in (-half, half) if half > 0.4 else (half,):
            _draw_leaf(
                canvas,
                style,
                complex(hinge, side * face),
                -hinge * (1 if half > 0.4 else 2),
                side,
                25 + 40 * (half < 0.3),
            )
    elif style.window == "lines":
        canvas.lines([(complex(-half, 2 * face * y), complex(half, 2 * face * y)) for y in style.panes], ink, weight)
    count = max(1, round(2 * half / style.mullion_spacing))
    for index in range(count + 1):
        x = -half + 2 * half * index / count
        if style.has_frames or 0 < index < count:
            canvas.line(rectangle(max(x - 0.035, -half), near, min(x + 0.035, half), far), ink, weight)
    if style.has_sills:
        canvas.line(rectangle(-half - 0.05, side * face, half + 0.05, side * (face + 0.06)), ink, weight)
    if style.clutter and dice.chance(0.2):
        canvas.line(rectangle(-half * 0.8, -side * (face + 0.05), half * 0.8, -side * (face + 0.14)), ink, weight)


def _draw_door(canvas: Canvas, style: Style, door: Opening, half: float, face: float) -> None:
    dice, ink, weight = style.dice, style.ink, style.weight
    side = -1 if door.swing == "left" else 1
    if style.door == "gap" and half < 0.55:
        door.door_type, door.leaf = "open", None
    if door.door_type == "open":
        if dice.chance(0.25):
            for y in (-face, face):
                canvas.line((complex(-half, y), complex(half, y)), style.detail_ink, weight, (0.1, 0.07))
        return
    threshold = "both" if door.door_type == "entrance" and dice.chance(0.35) else style.threshold
    if face < 0.03 and dice.chance(0.75):
        threshold = "one"  # a fitted cupboard's front is one line, with its doors standing on it
    if threshold in ("both", "filled"):
        canvas.fill([rectangle(-half, -face, half, face)], style.glass if threshold == "filled" else style.paper)
    faces = {"one": [side * face], "both": [-face, face]}.get(threshold, [])
    canvas.lines([(complex(-half, y), complex(half, y)) for y in faces], ink, weight)
    if style.has_frames:
        for x in (-half, half - 0.045):
            canvas.line(rectangle(x, -face - 0.012, x + 0.045, face + 0.012), ink, weight)
    if door.leaf == "sliding":
        _draw_sliding(canvas, style, half, face)
    elif door.leaf == "folding":
        for jamb in (-half, half) if half > 0.5 else (half,):
            reach = -jamb * (dice.choice((0.75, 1)) if half > 0.5 else 1.5)
            zigzag = (
                complex(jamb, 0),
                complex(jamb + reach / 2, side * (face + abs(reach) * 0.4)),
                complex(jamb + reach, 0),
            )
            canvas.line(zigzag, ink, weight * 1.4)
    else:
        is_ajar = dice.chance(0.6 if door.door_type == "closet" else 0.13)
        angle = dice.uniform(8 if door.door_type == "closet" else 18, 50) if is_ajar else style.door_angle
        pairs = max(1, round(half / dice.uniform(0.35, 0.7))) if door.door_type == "closet" else 1
        leaf = half / pairs
        hinges = [(-half + 2 * leaf * (pair + end), leaf * (1 - 2 * end)) for pair in range(pairs) for end in (0, 1)]
        if door.leaf != "double":
            hinges = [(-half, 2 * half) if door.hinge == "start" else (half, -2 * half)]
        is_storm_door = door.door_type == "entrance" and style.clutter > 0 and dice.chance(0.25)
        for hinge, closed in hinges:
            for towards in (side, -side) if is_storm_door else (side,):
                _draw_leaf(canvas, style, complex(hinge, towards * face), closed, towards, angle)
    if door.door_type == "entrance" and style.habit(0.6, 0.15, 0.15, 0.3):
        tip = -side * 1j * (face + 0.15)
        head = [tip, tip - side * 0.28j + 0.17, tip - side * 0.28j - 0.17, tip]
        canvas.fill([head], dice.choice((ink, style.paper)))
        canvas.line(head, ink, weight)
        canvas.line((tip - side * 0.28j, tip - side * 0.55j), ink, dice.choice((weight, 0.12)))


def _draw_sliding(canvas: Canvas, style: Style, half: float, face: float) -> None:
    thick = min(0.04, max(face, 0.03))
    panels = [rectangle(-half, -thick, 0.07, 0), rectangle(-0.07, 0, half, thick)]
    if half < 0.5 or style.dice.chance(0.15):
        slide, track = half * style.dice.choice((0, 0.8, 1.6)), style.dice.choice((0, face + thick))
        panels = [rectangle(-half + slide, track - thick / 2, half + slide, track + thick / 2)]
    canvas.fill(panels, style.paper)
    canvas.lines(panels, style.ink, style.weight)


def _draw_leaf(canvas: Canvas, style: Style, hinge: complex, closed: float, side: int, degrees: float) -> None:
    """`closed` runs from the hinge to the leaf's free edge when it is shut."""
    sweep = math.radians(degrees) * side * math.copysign(1, closed)
    path = arc(hinge, closed, sweep)
    if style.door == "filled":
        canvas.fill([[hinge, *path]], blend(style.paper, style.wall_grey, 0.25 * (style.floors != "textured")))
    if style.door == "triangle" or (degrees < 50 and style.dice.chance(0.4)):
        canvas.line((path[0], path[-1]), style.detail_ink, style.weight)
    elif style.door != "leaf":
        canvas.line(path, style.detail_ink, style.weight * 0.8, (0.07, 0.05) if style.door == "dashed" else ())
    across = cmath.rect(style.leaf_thickness, cmath.phase(path[-1] - hinge) - math.copysign(math.pi / 2, sweep))
    leaf = [hinge, path[-1], path[-1] + across, hinge + across, hinge]
    canvas.fill([leaf], style.ink if style.is_leaf_solid else style.paper)
    canvas.line(leaf, style.ink, style.weight)
