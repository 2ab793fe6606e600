"""What an architect draws over and around a floor that is not the floor: grids, roofs, codes and marks."""

import cmath
import math

import shapely

from ml.plan.document import Symbol
from ml.plan.geometry import FloorGeometry
from ml.synthesis.dice import Dice
from ml.synthesis.drawing.canvas import arc, circle, rectangle, ring_paths
from ml.synthesis.drawing.lettering import Lettering
from ml.synthesis.drawing.style import tint
from ml.synthesis.drawing.symbols import draw_symbols
from ml.synthesis.layouts.furnishing import SIZES

DASHES = ((), (0.2, 0.1), (0.1, 0.08), (0.5, 0.1, 0.05, 0.1))


def drafting_code(dice: Dice) -> str:
    letters = "".join(dice.choices("AEHIKLMOPSTUVW", k=dice.randint(1, 3)))
    word = "".join(dice.choice("kltsmpvh") + dice.choice("aeiou") for _ in range(dice.randint(2, 6)))
    return dice.choice((
        letters, f"{letters}{dice.randint(1, 60)}", f"+{dice.uniform(0, 99):.2f}", str(dice.randint(100, 6000)),
        f"{dice.randint(6, 21)}x{dice.randint(6, 21)}", word, word.upper(), f"{word} h={dice.randint(9, 26)}00",
    ))  # fmt: skip


def draw_surroundings(lettering: Lettering, geometry: FloorGeometry) -> None:
    """Eaves, steps and paving, drawn before the floor so that it covers them."""
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    shell = shapely.union_all(geometry.faces)
    if style.habit(0.02, 0.45, 0.35, 0.03):
        eaves = dice.choice((shell, shell.envelope)).buffer(dice.uniform(0.45, 1.0), join_style="mitre")
        dashes = dice.choice(DASHES)
        for ring in ring_paths(eaves):
            canvas.line(ring, style.detail_ink, style.weight, dashes)
    for door in geometry.floor.openings:
        if door.door_type == "entrance" and style.habit(0.08, 0.15, 0.4, 0.08):
            start, end = (complex(*point) for point in geometry.jambs(door).coords)
            half = dice.uniform(0.5, 0.9)
            with canvas.frame((start + end) / 2, cmath.rect(1, cmath.phase(end - start))):
                for step in range(dice.randint(1, 6)):
                    canvas.line(rectangle(-half, -0.6 - 0.28 * step, half, 0.6 + 0.28 * step), style.ink, style.weight)
    for _ in range(round(dice.uniform(0, 2.5) * style.clutter)):
        # The doors of the neighbours and of service cupboards, opening on to the landing.
        hinge = complex(*shell.buffer(0.2).boundary.interpolate(dice.random(), normalized=True).coords[0])
        canvas.line([hinge, *arc(hinge, 0.9 * 1j ** dice.randrange(4), math.pi / 2), hinge], style.ink, style.weight)
    if dice.chance(0.2 * style.clutter):
        x0, y0, x1, y1 = shell.buffer(1.5).bounds
        x, y, spacing = dice.uniform(x0, x1), dice.choice((y0, y1)), dice.uniform(0.25, 0.6)
        with canvas.clipped([rectangle(x - 1, y - 2, x + dice.uniform(0.5, 2), y + 2)]):
            canvas.hatch(spacing, 0, style.detail_ink, style.weight)
            canvas.hatch(spacing, 90, style.detail_ink, style.weight)
    if style.habit(0.04, 0.35, 0.15, 0.15):
        garden = shell.buffer(1.9).boundary
        for kind in dice.choices(("car", "dining_table", "plant", "stairs"), k=2):
            spot, (_, width, _, depth) = garden.interpolate(dice.random(), normalized=True), SIZES[kind]
            symbol = Symbol(
                id=kind, type=kind, centre=(spot.x, spot.y), width=width, depth=depth, angle=dice.choice((0, 90))
            )
            draw_symbols(canvas, style, [symbol])
    canvas.fill(ring_paths(shell), style.paper)


def draw_overlays(lettering: Lettering, geometry: FloorGeometry) -> None:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    _mark_rooms(lettering, geometry)
    if not style.clutter:
        return
    x0, y0, x1, y1 = geometry.solid.buffer(1.2, quad_segs=1).bounds
    dashes = dice.choice(DASHES)
    for _ in range(round(dice.choice((0, 3, 9)) * style.clutter)):
        node = dice.choice(geometry.floor.nodes)
        place = complex(node.x, node.y) + dice.choice((0, complex(dice.uniform(-2, 2), dice.uniform(-2, 2))))
        upright, level = (place.real + 1j * y0, place.real + 1j * y1), (x0 + 1j * place.imag, x1 + 1j * place.imag)
        start, end = dice.choice((upright, level))
        canvas.line((start, end), style.detail_ink, style.weight * 0.7, dashes)
        canvas.line(circle(start, 0.25), style.detail_ink, style.weight)
    if style.habit(0, 0.4, 0.12, 0):
        for start, end in ((complex(x0, y0), complex(x1, y1)), (complex(x0, y1), complex(x1, y0))):
            canvas.line(
                (start, start + (end - start) * dice.uniform(0.4, 1)), style.detail_ink, style.weight * 0.6, dashes
            )
    notes = [complex(dice.uniform(x0, x1), dice.uniform(y0, y1)) for _ in range(int((x1 - x0) * (y1 - y0) / 7))]
    for opening in geometry.floor.openings:
        start, end = (complex(*point) for point in geometry.jambs(opening).coords)
        notes.append((start + end) / 2 + cmath.rect(0.4 * dice.sign(), cmath.phase(end - start) + math.pi / 2))
    notes += [complex(*symbol.centre) for symbol in geometry.floor.symbols if symbol.depth < 0.7 and dice.chance(0.6)]
    for place in notes:
        if dice.chance(style.clutter * 0.7):
            _write_note(lettering, geometry, place)
    if dice.chance(0.15):
        pen = tint(dice, (0.4, 1), (0.2, 0.9))
        for _ in range(dice.randint(1, 5)):
            stroke = [complex(dice.uniform(x0, x1), dice.uniform(y0, y1))]
            for _ in range(dice.randint(3, 10)):
                stroke += arc(stroke[-1] - (spoke := cmath.rect(dice.uniform(0.05, 0.4), dice.uniform(0, 7))), spoke, 2)
            canvas.line(stroke, pen, 0.025)


def _write_note(lettering: Lettering, geometry: FloorGeometry, place: complex) -> None:
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    height, degrees = dice.uniform(0.11, 0.2) + 3.5 * style.weight, dice.pick({0: 5, -90: 4, -40: 0.5})
    label = lettering.write(drafting_code(dice), place, height, degrees)
    geometry.floor.labels.append(label)
    with canvas.frame(place, cmath.rect(1, math.radians(degrees))):
        half = label.width / 2 + 0.05
        ring, plate = circle(0, min(half + 0.05, 0.4)), rectangle(-half, -height * 0.7, half, height * 0.7)
        leader = [-half + height * 0.6j, half + height * 0.6j, half + 0.5 + 0.5j]
        if dice.chance(0.5):
            canvas.line(dice.choice((ring, plate, leader)), style.ink, style.weight)


def _mark_rooms(lettering: Lettering, geometry: FloorGeometry) -> None:
    """Turning circles, lowered ceilings, ducts and changes of floor."""
    canvas, style, dice = lettering.canvas, lettering.style, lettering.style.dice
    ink, weight = style.detail_ink, style.weight * dice.uniform(0.7, 1.1)
    for shape in geometry.rooms:
        x0, y0, x1, y1 = shape.outline.bounds
        place = complex(dice.uniform(x0, x1), dice.uniform(y0, y1))
        if shape.room.type in ("bathroom", "corridor", "kitchen") and dice.chance(0.45 * style.clutter):
            centre = complex(*shape.outline.centroid.coords[0])
            canvas.line(circle(centre, dice.uniform(0.6, 0.75)), ink, weight, dice.choice(DASHES[:3]))
        if dice.chance(0.02 + 0.35 * style.clutter):
            diagonals = [(complex(x0, y0), complex(x1, y1)), (complex(x0, y1), complex(x1, y0))]
            bulkhead = [rectangle(x0, y0, x1, place.imag)]
            dashes = dice.choice(DASHES[1:])
            with canvas.clipped(ring_paths(shape.outline)):
                for path in dice.choice((diagonals, diagonals[:1], bulkhead, bulkhead)):
                    canvas.line(path, ink, weight, dashes)
        for _ in range(round(dice.uniform(0, 3) * style.clutter)):
            spot = complex(*shape.outline.exterior.interpolate(dice.random(), normalized=True).coords[0])
            spot += (place - spot) * 0.1
            canvas.lines(
                [circle(spot, dice.uniform(0.04, 0.11)), (spot, spot + 0.3 * 1j ** dice.randrange(4))], ink, weight
            )
    for wall in geometry.floor.walls:
        if wall.kind == "divider" and dice.chance(0.15):
            canvas.line([complex(*xy) for xy in geometry.centre_lines[wall.id].coords], ink, weight, DASHES[2])
