from itertools import pairwise

from ml.plan.document import Floor, Opening, Room, Scale
from ml.plan.graph import WallLine, build_graph


def one_room() -> Floor:
    """With a door that leads nowhere. A process that has just started practises on it."""
    corners = [(0, 0), (400, 0), (400, 300), (0, 300), (0, 0)]
    nodes, walls = build_graph([WallLine(start, end, 12) for start, end in pairwise(corners)], "user")
    return Floor(
        id="f1",
        scale=Scale(metres_per_unit=0.01, source="manual"),
        nodes=nodes,
        walls=walls,
        openings=[Opening(id="d1", wall=walls[0].id, kind="door", offset=100, width=80, hinge="start", swing="left")],
        rooms=[Room(id="r1", anchor=(200, 150), type="bedroom")],
    )
