from itertools import product

from ml.plan.document import Floor, Opening, Plan, Room, Scale, Symbol
from ml.plan.graph import WallLine, build_graph

WIDTH, DEPTH = 400, 300
# On the wall between the first two rooms, clear of its corners.
GRIP = (WIDTH, DEPTH / 2)


def grid_of_rooms(columns: int, rows: int) -> Plan:
    """In centimetres. Each room has a door and a piece of furniture."""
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
