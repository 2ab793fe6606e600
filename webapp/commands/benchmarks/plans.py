"""Plans of any size, in centimetres."""

from itertools import accumulate, count, pairwise, product

from ml.plan.document import Floor, Opening, Plan, Room, RoomType, Scale, Symbol
from ml.plan.graph import WallLine, build_graph
from ml.plan.symbols import SYMBOLS

WIDTH, DEPTH = 400, 300
# On the wall between the first two rooms, clear of its corners.
GRIP = (WIDTH, DEPTH / 2)

FURNISHED: list[tuple[RoomType, str, tuple[str, str]]] = [
    ("bedroom", "寝室", ("single_bed", "wardrobe")),
    ("bathroom", "Shower room", ("shower", "toilet")),
    ("living_room", "", ("sofa", "armchair")),
    ("kitchen", "Kitchen and breakfast room", ("dining_table", "cooker")),
]
WIDTHS, ROW = (380, 220, 460), 340


_made = count(1)


def unseen_plan(times: int) -> Plan:
    """Of 15 rooms, or ten times as many. No two are alike, so that no cache of shapes or pictures answers for one."""
    columns, rows = {1: (5, 3), 10: (15, 10)}[times]
    return furnished_plan(columns, rows, stretch=1 + next(_made) / 10_000)


def grid_of_rooms(columns: int, rows: int) -> Plan:
    """Each room has a door and a piece of furniture."""
    cells = [(column * WIDTH, row * DEPTH) for column, row in product(range(columns), range(rows))]
    across = [WallLine((x, y + DEPTH), (x + WIDTH, y + DEPTH), 12) for x, y in cells]
    top = [WallLine((x, 0), (x + WIDTH, 0), 12) for x, y in cells if not y]
    down = [
        WallLine((column * WIDTH, row * DEPTH), (column * WIDTH, (row + 1) * DEPTH), 12)
        for column, row in product(range(columns + 1), range(rows))
    ]
    nodes, walls = build_graph(across + top + down, "user")
    floor = Floor(id="f1", scale=Scale(metres_per_unit=0.01, source="manual"), nodes=nodes, walls=walls)
    for n, ((x, y), wall) in enumerate(zip(cells, walls, strict=False)):
        floor.rooms.append(Room(id=f"r{n}", anchor=(x + WIDTH / 2, y + DEPTH / 2), type="study", name=f"Room {n + 1}"))
        floor.symbols.append(Symbol(id=f"s{n}", type="desk", centre=(x + 200, y + 60), width=130, depth=100))
        floor.openings.append(
            Opening(id=f"d{n}", wall=wall.id, kind="door", offset=200, width=80, hinge="start", swing="left")
        )
    return Plan(floors=[floor])


def furnished_plan(columns: int, rows: int, stretch: float = 1) -> Plan:
    """Every room has a door and two pieces of furniture, and those along the top a window."""
    xs = [0, *accumulate(stretch * WIDTHS[column % len(WIDTHS)] for column in range(columns))]
    ys = [row * ROW for row in range(rows + 1)]
    lines = [WallLine((x0, y), (x1, y), 14) for y in ys for x0, x1 in pairwise(xs)]
    lines += [WallLine((x, y0), (x, y1), 14) for x in xs for y0, y1 in pairwise(ys)]
    nodes, walls = build_graph(lines, "user")
    floor = Floor(id="f1", scale=Scale(metres_per_unit=0.01, source="manual"), nodes=nodes, walls=walls)
    floor.openings += [Opening(id=f"o{w.id}", wall=w.id, kind="window", offset=110, width=120) for w in walls[:columns]]
    for n, (top, (left, right)) in enumerate(product(ys[:-1], pairwise(xs))):
        kind, name, furniture = FURNISHED[n % len(FURNISHED)]
        floor.rooms.append(Room(id=f"r{n}", anchor=((left + right) / 2, top + ROW / 2), type=kind, name=name))
        floor.openings.append(
            Opening(
                id=f"d{n}", wall=walls[n + columns].id, kind="door", offset=60, width=80, hinge="start", swing="left"
            )
        )
        for piece, is_first in zip(furniture, (True, False), strict=True):
            width, depth = 100 * SYMBOLS[piece].width, 100 * SYMBOLS[piece].depth
            centre = (left + 8 + width / 2, top + 8 + depth / 2)
            centre = centre if is_first else (right - 8 - width / 2, top + ROW - 8 - depth / 2)
            floor.symbols.append(Symbol(id=f"{piece}{n}", type=piece, centre=centre, width=width, depth=depth))
    return Plan(floors=[floor])
