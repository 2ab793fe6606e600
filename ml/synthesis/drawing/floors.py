"""Draws floor finishes: tints, tiles, boards and mats."""

import cv2
import numpy as np
import shapely

from ml.plan.geometry import FloorGeometry, RoomShape
from ml.synthesis.drawing.canvas import Canvas, Colour, ring_paths
from ml.synthesis.drawing.style import Style, blend, tint

TILED = {"bathroom", "washroom", "toilet", "utility", "balcony"}
LIVING = {"living_room", "dining_room", "kitchen", "corridor", "stairs"}


def draw_floors(canvas: Canvas, style: Style, geometry: FloorGeometry) -> None:
    dice = style.dice
    is_living_one_colour = dice.chance(0.7)
    finishes: dict[str, tuple[Colour, str]] = {}
    for shape in geometry.rooms:
        use = shape.room.type
        key: str = "living" if use in LIVING and is_living_one_colour else use
        key = "all" if style.floors == "uniform" and use != "balcony" else key
        if key not in finishes:
            finishes[key] = _choose_finish(style, use)
        _draw_finish(canvas, style, shape, *finishes[key])
    for face in geometry.faces:
        if all(shape.face is not face for shape in geometry.rooms) and dice.chance(0.85):
            _cross_out(canvas, style, face)


def _cross_out(canvas: Canvas, style: Style, void: shapely.Polygon) -> None:
    """A light well, lift or shaft."""
    corners = ring_paths(void.oriented_envelope)[0]
    with canvas.clipped(ring_paths(void)):
        canvas.lines([corners[0:3:2], corners[1:4:2]], style.detail_ink, style.weight * 0.8)


def _choose_finish(style: Style, use: str) -> tuple[Colour, str]:
    dice = style.dice
    if style.floors == "textured":
        if use in TILED or dice.chance(0.15):
            return tint(dice, (0, 0.25), (0.7, 1)), dice.pick({"tiles": 4, "mottled": 1, "none": 2})
        wood = tint(dice, (0.15, 0.75), (0.5, 1), dice.uniform(0.06, 0.13))
        return wood, "mats" if use == "japanese_room" else dice.pick({"boards": 3, "grain": 3, "mottled": 2})
    if style.floors == "vivid":
        is_grey = use in ("balcony", "closet", "utility") and dice.chance(0.7)
        colour = tint(dice, (0, 0.05 if is_grey else 0.85), (0.6, 1))
        return colour, "tiles" if use in TILED and dice.chance(0.25) else "none"
    colour = (
        style.paper if style.floors in ("plain", "wet") else tint(dice, (0.02, dice.choice((0.2, 0.45))), (0.84, 1))
    )
    if use == "balcony" and dice.chance(0.55):
        shade = blend(colour, style.ink, dice.choice((0, dice.uniform(0.08, 0.4))))
        return shade, dice.pick({"boards": 4, "tiles": 3, "none": 2.5})
    if use == "closet" and dice.chance(0.12):
        return blend(colour, style.ink, dice.uniform(0, 0.3)), dice.pick({"none": 2, "slanted": 1})
    if style.floors != "plain" and dice.chance(0.7 if use in TILED else 0.12):
        return colour, "tiles" if use in TILED else "boards"
    return colour, "none"


def _draw_finish(canvas: Canvas, style: Style, shape: RoomShape, colour: Colour, pattern: str) -> None:
    dice, rings = style.dice, ring_paths(shape.face)
    if colour != style.paper:
        canvas.fill(rings, colour)
    if pattern == "none":
        return
    is_textured = style.floors == "textured"
    joint = blend(colour, style.ink, dice.uniform(0.03, 0.35) if is_textured else dice.uniform(0.25, 1))
    weight, turn = style.weight * dice.uniform(0.5, 1), dice.choice((0, 90))
    with canvas.clipped(rings):
        if is_textured:
            mottle(canvas, style, (3, 60) if pattern in ("grain", "boards") else (dice.randint(2, 9),) * 2, turn)
        if is_textured and dice.chance(0.4):
            mottle(canvas, style, (3, 3), 0)
        if pattern == "tiles":
            spacing, turn = dice.log_uniform(0.12, 0.6), dice.choice((0, 0, 45))
            canvas.hatch(spacing, turn, joint, weight)
            canvas.hatch(spacing, turn + 90, joint, weight)
        elif pattern == "mats":
            canvas.hatch(0.9, 0, joint, weight)
            canvas.hatch(0.9, 90, joint, weight, (0.9, 0.9))
        elif pattern in ("boards", "slanted"):
            canvas.hatch(dice.uniform(0.08, 0.2), turn + 45 * (pattern == "slanted"), joint, weight)


def mottle(canvas: Canvas, style: Style, cells: tuple[int, int], turn: int) -> None:
    shade = style.dice.arrays().uniform(0, style.dice.uniform(12, 45), cells if turn else cells[::-1]).astype(np.uint8)
    height, width = canvas.pixels.shape[:2]
    cv2.subtract(canvas.pixels, cv2.resize(cv2.merge([shade] * 3), (width, height)), dst=canvas.pixels)
