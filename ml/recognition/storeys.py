"""Parts a sheet's drawing into its floors, names them from their captions, and stands each upright."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ml.plan.document import Floor, Point, Source
from ml.plan.geometry import FloorGeometry
from ml.plan.transform import Matrix, compose, inverse, transformed
from ml.recognition.pages import TextLine
from ml.recognition.text.vocabulary import floor_level

TOUCHING_METRES = 0.1
FARTHEST_CAPTION_METRES = 5.0
# With no caption of its own, a part this much smaller than the largest is a shed or garage of the floor beside it.
SMALLEST_FLOOR_SHARE = 0.3
CAPTION_ABOVE_COST = 0.7  # metres: captions usually stand below their plans


@dataclass
class _Part:
    shape: BaseGeometry
    caption: TextLine | None = None

    @property
    def level(self) -> float:
        level = floor_level(self.caption.text) if self.caption else None
        return math.inf if level is None else level


def split_storeys(geometry: FloorGeometry, lines: list[TextLine], upright: complex, source: Source) -> list[Floor]:
    """The lowest first. `upright` is the way along which the sheet's words run, and `source` is the sheet's."""
    sheet = geometry.floor
    metre = 1 / sheet.scale.metres_per_unit
    anchors = shapely.multipoints([room.anchor for room in sheet.rooms])
    rooms = shapely.union_all([f.buffer(TOUCHING_METRES * metre, 1) for f in geometry.faces if f.intersects(anchors)])
    parts = sorted((_Part(shape) for shape in shapely.get_parts(rooms)), key=lambda part: -part.shape.area)
    _give_captions(parts, lines, upright, metre)
    largest = parts[0].shape.area
    floors = [part for part in parts if part.caption or part.shape.area > SMALLEST_FLOOR_SHARE * largest]
    floors.sort(key=lambda part: (part.level, part.shape.bounds))
    owners = _owners(geometry, floors) if len(floors) > 1 else defaultdict(int)
    return [
        _placed(_only(sheet, owners, number, part), _middle(part.shape), upright, source)
        for number, part in enumerate(floors)
    ]


def _give_captions(parts: list[_Part], lines: list[TextLine], upright: complex, metre: float) -> None:
    def pairs() -> Iterator[tuple[float, _Part, TextLine]]:
        for line in lines:
            if floor_level(line.text) is not None:
                ends = line.centre - line.along / 2, line.centre + line.along / 2
                stroke = shapely.LineString([(end.real, end.imag) for end in ends])
                for part in parts:
                    metres = part.shape.distance(stroke) / metre
                    is_above = ((line.centre - _middle(part.shape)) / upright).imag < 0
                    if 0 < metres < FARTHEST_CAPTION_METRES:
                        yield metres + CAPTION_ABOVE_COST * is_above, part, line

    for _, part, line in sorted(pairs(), key=lambda pair: pair[0]):
        if not part.caption and all(other.caption is not line for other in parts):
            part.caption = line


def _owners(geometry: FloorGeometry, floors: list[_Part]) -> dict[str, int]:
    """The nearest floor to each element, with walls that are joined kept together."""
    sheet, index = geometry.floor, shapely.STRtree([part.shape for part in floors])
    drawn = [*geometry.centre_lines.values(), *geometry.faces]
    buildings = shapely.get_parts(shapely.union_all(shapely.buffer(drawn, 0.01, quad_segs=1)))
    building_floors = [int(index.nearest(building.representative_point())) for building in buildings]
    building_index = shapely.STRtree(buildings)
    places: dict[str, Point] = {node.id: (node.x, node.y) for node in sheet.nodes}
    places |= {room.id: room.anchor for room in sheet.rooms} | {
        box.id: box.centre for box in (*sheet.symbols, *sheet.labels)
    }
    places |= {dimension.id: dimension.start for dimension in sheet.dimensions}
    nearest = building_index.nearest(shapely.points(list(places.values())))
    owners = {name: building_floors[building] for name, building in zip(places, nearest, strict=True)}
    owners |= {wall.id: owners[wall.start] for wall in sheet.walls}
    return owners | {opening.id: owners[opening.wall] for opening in sheet.openings}


def _only(sheet: Floor, owners: dict[str, int], number: int, part: _Part) -> Floor:
    """The floors of a sheet share its scale, so each keeps the labels and dimensions that bear on it."""
    shared = {name for m in sheet.scale.evidence for name in (m.label, m.element if m.source != "room_sizes" else None)}
    layers = {
        layer: [e for e in getattr(sheet, layer) if owners[e.id] == number or (e.id in shared and layer != "rooms")]
        for layer in ("nodes", "walls", "openings", "rooms", "symbols", "labels", "dimensions")
    }
    doubts = [doubt for doubt in sheet.doubts if owners.get(doubt.element or "", number) == number]
    return sheet.model_copy(update=layers | {"doubts": doubts, "name": part.caption.text if part.caption else ""})


def _placed(floor: Floor, middle: complex, upright: complex, source: Source) -> Floor:
    to_sheet: Matrix = (upright.real, -upright.imag, upright.imag, upright.real, 0, 0)
    floor.datum = middle.real, middle.imag
    placed = transformed(floor, inverse(to_sheet))
    placed.source = source.model_copy(update={"transform": compose(source.transform, to_sheet)})
    return placed


def _middle(shape: BaseGeometry) -> complex:
    return complex(*shape.envelope.centroid.coords[0])
