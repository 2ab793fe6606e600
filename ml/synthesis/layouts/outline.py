"""Turns a rectangular partition into a building: notches, wings, bays, balconies, slants and curves."""

import cmath
import math
from itertools import pairwise

import shapely
from shapely import Point, Polygon

from ml.synthesis.dice import Dice
from ml.synthesis.layouts.cells import Cell, largest_part

GRID = 0.001
QUARTER_FACETS = 18


def shape_outline(dice: Dice, cells: list[Cell]) -> list[Cell]:
    for _ in range(dice.pick({0: 4, 1: 4, 2: 2, 3: 1})):
        _notch(dice, cells)
    for _ in range(dice.pick({0: 4, 1: 3, 2: 2, 4: 1})):
        _grow(dice, cells, "wing")
    for _ in range(dice.pick({0: 5, 1: 2, 2: 1, 4: 1.5})):
        _chamfer(dice, cells)
    if dice.chance(0.2):
        _trim(dice, cells)
    for _ in range(dice.pick({0: 7, 1: 2, 2: 0.5})):
        _grow(dice, cells, "bay")
    for _ in range(dice.pick({0: 4, 1: 5, 2: 1.5})):
        _grow(dice, cells, "balcony")
    return cells


def footprint(cells: list[Cell]) -> Polygon:
    return largest_part(shapely.union_all([cell.shape for cell in cells], grid_size=GRID))


def _notch(dice: Dice, cells: list[Cell]) -> None:
    whole = footprint(cells)
    outer = [c for c in cells if c.type not in ("living_room", "corridor") and c.shape.intersects(whole.exterior)]
    if len(cells) > 4 and outer:
        cell = dice.choice(outer)
        rest = footprint([other for other in cells if other is not cell])
        if rest.area > whole.area - cell.shape.area - 0.05 and cell.shape.area > 2:
            if dice.chance(0.25):
                cell.type = "balcony"
            else:
                cells.remove(cell)


def _grow(dice: Dice, cells: list[Cell], kind: str) -> None:
    whole = footprint(cells)
    hosts = [cell for cell in cells if cell.type != "balcony" and cell.shape.area > (3 if kind == "wing" else 8)]
    fronts = []
    for cell in hosts:
        corners = [
            complex(*xy) for xy in largest_part(shapely.orient_polygons(cell.shape.simplify(GRID))).exterior.coords
        ]
        fronts += [(cell, a, b) for a, b in pairwise(corners) if abs(b - a) > 1.9]
    for cell, start, end in dice.sample(fronts, len(fronts)):
        along = (end - start) / abs(end - start)
        points = [start + along * complex(u, -v) for u, v in _profile(dice, kind, abs(end - start))]
        addition = shapely.set_precision(Polygon([(point.real, point.imag) for point in points]), GRID)
        if addition.intersection(whole).area < 0.02:
            addition = largest_part(shapely.difference(addition, whole, grid_size=GRID))
            if kind == "balcony":
                cells.append(Cell(addition, "balcony"))
            else:
                cell.shape = largest_part(shapely.union(cell.shape, addition, grid_size=GRID))
            return


def _profile(dice: Dice, kind: str, front: float) -> list[tuple[float, float]]:
    """An addition's outline as (along the front, outwards)."""
    if kind == "wing":
        reach = dice.uniform(0.3, 2.2)
        return [(0, 0), (0, reach), (front, reach), (front, 0)]
    first, last = dice.uniform(0.25, 0.22 * front), front - dice.uniform(0.25, 0.22 * front)
    reach = dice.uniform(0.5, 1.0)
    form = dice.pick({"square": 2, "canted": 3, "bowed": 1.3})
    if kind == "balcony":
        reach, form = dice.log_uniform(1.0, 4.5), dice.pick({"square": 12, "canted": 1, "bowed": 0.7})
        first, last = dice.choice((0, first)), dice.choice((front, front, last))
    if form == "bowed":
        half = (last - first) / 2
        half_sweep = 2 * math.atan(min(reach / half, 1))
        facets, radius = math.ceil(half_sweep / 0.04), half / math.sin(half_sweep)
        turns = (half_sweep * (2 * facet / facets - 1) for facet in range(facets + 1))
        return [(first + half + radius * math.sin(t), radius * (math.cos(t) - math.cos(half_sweep))) for t in turns]
    inset = min(reach * dice.uniform(0.5, 1.1), (last - first) / 3.2) if form == "canted" else 0
    return [(first, 0), (first + inset, reach), (last - inset, reach), (last, 0)]


def _chamfer(dice: Dice, cells: list[Cell]) -> None:
    """Cuts a room's corner off, straight or round, and gives it to the neighbour."""
    cell = dice.choice(cells)
    corners = [complex(*xy) for xy in largest_part(cell.shape.simplify(GRID)).exterior.coords][:-1]
    index = dice.randrange(len(corners))
    before, corner, after = corners[index - 2], corners[index - 1], corners[index]
    reach = min(dice.uniform(0.7, 1.5), abs(before - corner) - 0.4, abs(after - corner) - 0.4)
    if reach < 0.6:
        return
    u, v = ((point - corner) / abs(point - corner) * reach for point in (before, after))
    turns = [math.pi / 2 * step / QUARTER_FACETS for step in range(QUARTER_FACETS + 1)]
    cut = [u * (1 - math.sin(t)) + v * (1 - math.cos(t)) for t in (turns if dice.chance(0.25) else (0, math.pi / 2))]
    piece = Polygon([(point.real, point.imag) for point in (corner, *(corner + offset for offset in cut))])
    if not piece.is_valid or piece.difference(cell.shape).area > 0.01:
        return
    cell.shape = largest_part(shapely.difference(cell.shape, piece, grid_size=GRID))
    contact = [piece.buffer(0.01).intersection(other.shape).area * (other is not cell) for other in cells]
    if max(contact) > 0.004:
        neighbour = cells[contact.index(max(contact))]
        neighbour.shape = largest_part(shapely.union(neighbour.shape, piece, grid_size=GRID))


def _trim(dice: Dice, cells: list[Cell]) -> None:
    """Fits the home to a slanted boundary, a rounded end, or a round or many-sided plot."""
    x0, y0, x1, y1 = footprint(cells).bounds
    middle, short = complex(x0 + x1, y0 + y1) / 2, min(x1 - x0, y1 - y0)
    form = dice.pick({"slant": 5, "rounded": 1.5, "round": 2})
    plot: shapely.Geometry
    if form == "slant":
        normal = cmath.exp(1j * dice.uniform(0, math.tau))
        extent = (abs(normal.real) * (x1 - x0) + abs(normal.imag) * (y1 - y0)) / 2
        foot = middle + normal * extent * dice.uniform(0.55, 0.85)
        plot = Polygon([(p.real, p.imag) for p in (foot + normal * z for z in (50j, -50j, -50 - 50j, -50 + 50j))])
    elif form == "rounded":
        radius = short * dice.uniform(0.25, 0.49)
        right, bottom = x1 + 20, y1 + dice.choice((0, 20))
        plot = shapely.box(x0, y0, right, bottom).buffer(-radius).buffer(radius, quad_segs=QUARTER_FACETS)
    else:
        plot = Point(middle.real, middle.imag).buffer(short * 0.52, quad_segs=dice.choice((2, 3, 4, 18, 18, 18)))
    for cell in cells:
        cell.shape = largest_part(shapely.intersection(cell.shape, plot, grid_size=GRID))
    cells[:] = [cell for cell in cells if not cell.shape.buffer(-0.3).is_empty]
