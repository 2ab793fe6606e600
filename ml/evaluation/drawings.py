"""A plan GeoJSON file as plain shapes, whether it is a result or the truth.

Truth may be looser than a plan: a room may allow several `types`, a `space` or a `symbol` may be marked by points, an
`opening` may be a door or a window, and a `separation` marks where two rooms meet without a wall.
"""

import json
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import shapely
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

# Types that labellers do not tell apart.
FAMILIES = {
    "living": ("living_room",), "dining": ("dining_room",), "bedroom": ("japanese_room",), "closet": ("utility",),
    "bathroom": ("toilet", "washroom"), "hall": ("corridor", "stairs"),
}  # fmt: skip
_FAMILY_OF = {use: family for family, uses in FAMILIES.items() for use in uses}


class Item(NamedTuple):
    kind: str
    type: str
    shape: BaseGeometry
    members: dict[str, Any]

    @property
    def family(self) -> str:
        return _FAMILY_OF.get(self.type, self.type)

    @property
    def allowed(self) -> set[str]:
        """The families that count as right for this true room; none if it is untyped."""
        return set(self.members.get("types") or ([self.family] if self.type else []))


class Drawing:
    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.items = [
            Item(members["kind"], members.get("type") or "", shapely.make_valid(shape(feature["geometry"])), members)
            for feature in data["features"]
            if feature["geometry"] and (members := feature["properties"])
        ]

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(json.loads(path.read_bytes()))

    def select(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    def area_of(self, *kinds: str) -> BaseGeometry:
        return shapely.union_all([item.shape for item in self.select(*kinds)])

    @cached_property
    def walls(self) -> BaseGeometry:
        return self.area_of("wall")

    @cached_property
    def covers(self) -> set[str]:
        """The layers that are labelled in full; without a statement, those that have anything in them."""
        layers = {"room": "rooms", "wall": "walls", "door": "openings", "symbol": "symbols"}
        return set(self.data.get("covers", (layer for kind, layer in layers.items() if self.select(kind))))


def overlap(first: BaseGeometry, second: BaseGeometry) -> float:
    shared = first.intersection(second).area
    return shared / (first.area + second.area - shared) if shared else 0.0
