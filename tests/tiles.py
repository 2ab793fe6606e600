"""Generated homes in a style that the shipped weights never saw: tiles on graph paper, with unbroken grey walls."""

import math

import shapely
from PIL import Image, ImageDraw

from ml.plan.document import Plan, Source
from ml.plan.geometry import FloorGeometry
from ml.plan.room_styles import ROOM_STYLES
from ml.plan.transform import transformed
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.liveable import liveable_home

FINER = 3


def tiled_home(seed):
    """A picture and its plan. A door is a row of dots on its wall, and no room is named."""
    dice = Dice(f"tiles {seed}")
    home, metre = liveable_home(dice), dice.uniform(45, 65)
    left, top, right, bottom = home.bounds
    margin = dice.uniform(1, 2)
    size = math.ceil((right - left + 2 * margin) * metre), math.ceil((bottom - top + 2 * margin) * metre)
    floor = transformed(home.floor, (metre, 0, 0, metre, (margin - left) * metre, (margin - top) * metre))
    floor.source, floor.symbols = Source(width=size[0], height=size[1]), []
    geometry = FloorGeometry(floor)
    image = Image.new("RGB", (size[0] * FINER, size[1] * FINER), "#f4f1e8")
    pen = ImageDraw.Draw(image)

    def points(shape):
        return (shapely.get_coordinates(shape) * FINER).ravel().tolist()

    for at in range(0, max(image.size), round(metre * FINER / 2)):
        pen.line([at, 0, at, image.height], "#b9c4cc", FINER)
        pen.line([0, at, image.width, at], "#b9c4cc", FINER)
    for face in geometry.faces:
        pen.polygon(points(face.exterior), "white")
    for shape in geometry.rooms:
        pen.polygon(points(shape.outline.exterior), ROOM_STYLES[shape.room.type].colour)
    for body in geometry.bodies.values():
        for part in shapely.get_parts(body):
            pen.polygon(points(part.exterior), "#8d949c")
    for wall in floor.walls:
        if wall.kind == "railing":
            pen.line(points(geometry.centre_lines[wall.id]), "#163012", 2 * FINER)
    for opening in floor.openings:
        start, end = (complex(*point) * FINER for point in geometry.jambs(opening).coords)
        count = max(2, round(opening.width / metre / 0.13))
        if opening.kind == "door":
            for dot in (start + (end - start) * (n + 0.5) / count for n in range(count)):
                pen.circle((dot.real, dot.imag), 0.04 * metre * FINER, "#e0218a")
        else:
            pen.polygon(points(geometry.gap(opening).exterior), "white", "#111111", FINER)
    return image.reduce(FINER), Plan(floors=[floor])
