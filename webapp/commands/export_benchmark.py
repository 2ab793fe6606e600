"""Times every export, on a furnished plan of 15 rooms and on one of 150."""

import io
import itertools
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from ml.plan.document import Floor, Opening, Plan, Room, RoomType, Scale, Symbol
from ml.plan.graph import WallLine, build_graph
from ml.plan.symbols import SYMBOLS
from webapp.branding.logos import STORED_SIZE
from webapp.exports import FORMATS, download
from webapp.exports.options import Brand, Options

ROOMS: list[tuple[RoomType, str, tuple[str, str]]] = [
    ("bedroom", "寝室", ("single_bed", "wardrobe")),
    ("bathroom", "Shower room", ("shower", "toilet")),
    ("living_room", "", ("sofa", "armchair")),
    ("kitchen", "Kitchen and breakfast room", ("dining_table", "cooker")),
]
WIDTHS, DEPTH = (380, 220, 460), 340
SIZES = ((5, 3), (15, 10))

# No two runs see the same plan, so that no cache of shapes or pictures can answer for one.
_runs = itertools.count(1)


def report(repeats: int = 5) -> Iterator[str]:
    """Lines of a table: the median milliseconds of each export, after one run that loads its libraries."""
    logo = io.BytesIO()
    Image.radial_gradient("L").resize(STORED_SIZE).convert("RGB").save(logo, "PNG")
    options = Options(units="both", address="12 Mill Lane", brand=Brand(logo.getvalue(), "#14365d", "Agency"))
    cases = {kind: (kind, options) for kind in FORMATS}
    cases |= {f"{kind}, textured": (kind, replace(options, theme="textured")) for kind in ("png", "jpg", "pdf")}
    yield f"{'Export, in ms':<16}{'15 rooms':>10}{'150 rooms':>11}{'ratio':>7}"
    for name, (kind, chosen) in cases.items():
        _milliseconds(kind, chosen, SIZES[0])
        usual, large = (statistics.median(_milliseconds(kind, chosen, size) for _ in range(repeats)) for size in SIZES)
        yield f"{name:<16}{usual:10.0f}{large:11.0f}{large / usual:7.1f}"


def _milliseconds(kind: str, options: Options, size: tuple[int, int]) -> float:
    plan = furnished_plan(*size, stretch=1 + next(_runs) / 10_000)
    start = time.perf_counter()
    download(plan, kind, "plan", options)
    return 1000 * (time.perf_counter() - start)


def furnished_plan(columns: int, rows: int, stretch: float = 1) -> Plan:
    """Every room has a door and two pieces of furniture, and those along the top a window."""
    xs = [0, *itertools.accumulate(stretch * WIDTHS[column % len(WIDTHS)] for column in range(columns))]
    ys = [row * DEPTH for row in range(rows + 1)]
    lines = [WallLine((x0, y), (x1, y), 14) for y in ys for x0, x1 in itertools.pairwise(xs)]
    lines += [WallLine((x, y0), (x, y1), 14) for x in xs for y0, y1 in itertools.pairwise(ys)]
    nodes, walls = build_graph(lines, "user")
    floor = Floor(id="f1", scale=Scale(metres_per_unit=0.01, source="manual"), nodes=nodes, walls=walls)
    floor.openings += [Opening(id=f"o{w.id}", wall=w.id, kind="window", offset=110, width=120) for w in walls[:columns]]
    for n, (top, (left, right)) in enumerate(itertools.product(ys[:-1], itertools.pairwise(xs))):
        kind, name, furniture = ROOMS[n % len(ROOMS)]
        floor.rooms.append(Room(id=f"r{n}", anchor=((left + right) / 2, top + DEPTH / 2), type=kind, name=name))
        floor.openings.append(
            Opening(
                id=f"d{n}", wall=walls[n + columns].id, kind="door", offset=60, width=80, hinge="start", swing="left"
            )
        )
        for piece, is_first in zip(furniture, (True, False), strict=True):
            width, depth = 100 * SYMBOLS[piece].width, 100 * SYMBOLS[piece].depth
            centre = (left + 8 + width / 2, top + 8 + depth / 2)
            centre = centre if is_first else (right - 8 - width / 2, top + DEPTH - 8 - depth / 2)
            floor.symbols.append(Symbol(id=f"{piece}{n}", type=piece, centre=centre, width=width, depth=depth))
    return Plan(floors=[floor])
