"""Changes to a wall graph."""

import cmath
import math

from ml.plan.arcs import arc_length
from ml.plan.document import Floor, Node, Wall
from ml.plan.graph import fresh_ids


def split_wall(floor: Floor, wall: Wall, place: complex) -> Wall:
    """The wall then ends at `place`. Returns the new wall that carries on from there."""
    node = Node(id=next(fresh_ids("n", floor.ids())), x=place.real, y=place.imag)
    rest = wall.model_copy(update={"id": next(fresh_ids("w", floor.ids())), "start": node.id})
    start, end = (next(complex(n.x, n.y) for n in floor.nodes if n.id == name) for name in (wall.start, wall.end))
    if wall.bulge:
        # A chord from the start meets the arc's own chord at half the angle that the rest of the arc sweeps.
        quarter_sweep = -cmath.phase((place - start) / (end - start)) / 2
        wall.bulge, rest.bulge = math.tan(math.atan(wall.bulge) - quarter_sweep), math.tan(quarter_sweep)
    before = arc_length((start.real, start.imag), (node.x, node.y), wall.bulge)
    for opening in floor.openings:
        if opening.wall == wall.id and opening.offset > before:
            opening.wall, opening.offset = rest.id, opening.offset - before
    wall.end = node.id
    floor.nodes.append(node)
    floor.walls.append(rest)
    return rest


def remove_walls(floor: Floor, names: set[str]) -> None:
    """With their openings, and the nodes that only they used."""
    floor.walls = [wall for wall in floor.walls if wall.id not in names]
    floor.openings = [opening for opening in floor.openings if opening.wall not in names]
    used = {node for wall in floor.walls for node in (wall.start, wall.end)}
    floor.nodes = [node for node in floor.nodes if node.id in used]
