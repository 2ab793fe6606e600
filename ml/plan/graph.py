"""Builds a floor's nodes and walls from wall centre lines that share their end points."""

import itertools
from collections.abc import Collection, Iterable, Iterator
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


def fresh_ids(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return (f"{prefix}{number}" for number in itertools.count(1) if f"{prefix}{number}" not in used)


def build_graph(
    lines: Iterable[WallLine], origin: Origin, taken_ids: Collection[str] = ()
) -> tuple[list[Node], list[Wall]]:
    """Ends at the same place become one node; lines of no length are left out."""
    node_ids, wall_ids = fresh_ids("n", taken_ids), fresh_ids("w", taken_ids)
    nodes: dict[Point, Node] = {}
    walls: list[Wall] = []

    def node_at(place: Point) -> str:
        if place not in nodes:
            nodes[place] = Node(id=next(node_ids), x=place[0], y=place[1])
        return nodes[place].id

    for line in lines:
        start, end = ((round(x, NODE_DECIMALS), round(y, NODE_DECIMALS)) for x, y in (line.start, line.end))
        if start != end:
            walls.append(
                Wall(
                    id=next(wall_ids),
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
