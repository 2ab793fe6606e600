"""Builds a floor's nodes and walls from wall centre lines that share their end points."""

from collections.abc import Iterable
from dataclasses import dataclass

from ml.plan.document import Node, Origin, Point, Wall, WallKind

NODE_DECIMALS = 3


@dataclass
class WallLine:
    start: Point
    end: Point
    thickness: float
    kind: WallKind = "solid"
    bulge: float = 0.0
    confidence: float | None = None


def build_graph(lines: Iterable[WallLine], origin: Origin) -> tuple[list[Node], list[Wall]]:
    """Ends at the same place become one node; lines of no length are left out."""
    nodes: dict[Point, Node] = {}
    walls: list[Wall] = []

    def node_at(place: Point) -> str:
        if place not in nodes:
            nodes[place] = Node(id=f"n{len(nodes) + 1}", x=place[0], y=place[1])
        return nodes[place].id

    for line in lines:
        start, end = ((round(x, NODE_DECIMALS), round(y, NODE_DECIMALS)) for x, y in (line.start, line.end))
        if start != end:
            walls.append(
                Wall(
                    id=f"w{len(walls) + 1}",
                    start=node_at(start),
                    end=node_at(end),
                    thickness=line.thickness,
                    kind=line.kind,
                    bulge=line.bulge,
                    origin=origin,
                    confidence=line.confidence,
                )
            )
    return list(nodes.values()), walls
