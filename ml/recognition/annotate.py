"""Gives a vectorised sheet what its text says: the scale, the open plans' zones, the rooms' names and types."""

import cmath
import math
import re
from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from ml.plan.document import Floor, Label, LabelType, Room
from ml.plan.geometry import FloorGeometry
from ml.plan.graph import fresh_ids
from ml.plan.rooms import label_point
from ml.recognition.contents import Space, fill_spaces
from ml.recognition.dividers import divide
from ml.recognition.doubts import list_doubts
from ml.recognition.names import names_in, unknown_name
from ml.recognition.pages import TextLine
from ml.recognition.pruning import prune_rooms, prune_symbols
from ml.recognition.room_types import type_rooms
from ml.recognition.scale.measure import read_scale, record_scale
from ml.recognition.steps import Steps
from ml.recognition.text.vocabulary import floor_level, room_types

THINNEST_BEARING_METRES = 0.2


def annotate(
    sheet: Floor,
    page: NDArray[np.uint8],
    lines: list[TextLine],
    heading: complex,
    seen_types: Callable[[Polygon], NDArray[np.float32]],
    steps: Steps,
) -> FloorGeometry:
    """Changes the sheet, which is in the page's pixels. Most walls run along `heading` or across it."""
    geometry = FloorGeometry(sheet)
    _claim_named_voids(geometry, lines)
    spaces = fill_spaces(geometry, lines)
    label_ids = {line: f"t{number}" for number, line in enumerate(lines, 1)}
    if consensus := read_scale(page, spaces, lines, sheet.scale.metres_per_unit, steps):
        record_scale(sheet, consensus, label_ids)
    scale = sheet.scale.metres_per_unit
    for space in spaces:
        divide(sheet, space, names_in(space, scale), heading)
    if len(sheet.rooms) > len(spaces):
        geometry = FloorGeometry(sheet)
        spaces = fill_spaces(geometry, lines)
        _follow_zones(sheet, spaces, label_ids)
    _name_rooms(spaces, scale)
    spaces = prune_rooms(sheet, spaces)
    confidences = type_rooms(spaces, [seen_types(space.outline) for space in spaces], scale)
    prune_symbols(sheet, spaces)
    for wall in sheet.walls:
        if wall.kind == "solid" and wall.thickness * scale > THINNEST_BEARING_METRES:
            wall.kind = "load_bearing"
    naming = {line for space in spaces if space.name for line in space.name.lines}
    sheet.labels = [_label(name, line, line in naming) for line, name in label_ids.items()]
    sheet.doubts = list_doubts(sheet, spaces, confidences)
    for space in spaces:
        _type_doors(space, spaces)
    return FloorGeometry(sheet)


def _claim_named_voids(geometry: FloorGeometry, lines: list[TextLine]) -> None:
    """An enclosed space with a room's name in it is a room, even where the network took it for a light well."""
    sheet = geometry.floor
    anchors = shapely.multipoints([room.anchor for room in sheet.rooms])
    named = [line.outline for line in lines if len(line.text) > 2 and room_types(line.text)]
    for face in geometry.faces:
        if face.disjoint(anchors) and shapely.covers(face, named).any() and (outline := geometry.inner_outline(face)):
            name = next(fresh_ids("r", sheet.ids()))
            sheet.rooms.append(Room(id=name, anchor=label_point(outline), origin="recognised", confidence=0.5))


def _follow_zones(sheet: Floor, spaces: list[Space], label_ids: dict[TextLine, str]) -> None:
    """A zone's edge is a guess, so its printed size cannot contradict it."""
    zones = [space for space in spaces if any(wall.kind == "divider" for wall in space.walls)]
    rooms = {label_ids[line]: zone.room.id for zone in zones for line in zone.lines}
    for zone in zones:
        zone.room.anchor = label_point(zone.outline)
    sheet.scale.evidence = [m for m in sheet.scale.evidence if m.is_used or m.label not in rooms]
    for measurement in sheet.scale.evidence:
        if measurement.source in ("room_sizes", "areas") and measurement.element:
            measurement.element = rooms.get(measurement.label, measurement.element)


def _name_rooms(spaces: list[Space], scale: float) -> None:
    names = [next(iter(names_in(space, scale)), None) for space in spaces]
    known = [name for name in names if name]
    for space, name in zip(spaces, names, strict=True):
        space.name = name or unknown_name(space, known)
        space.room.name = space.name.text if space.name else ""


def _type_doors(space: Space, spaces: list[Space]) -> None:
    for door in space.openings:
        if door.door_type == "standard":
            if space.room.type == "closet":
                door.door_type = "closet"
            elif not any(door is opening for other in spaces if other is not space for opening in other.openings):
                door.door_type = "entrance"


def _label(name: str, line: TextLine, is_room_name: bool) -> Label:
    kind: LabelType = "size" if re.search(r"\d", line.text) else "other"
    return Label(
        id=name,
        text=line.text,
        type="room_name" if is_room_name else kind if floor_level(line.text) is None else "caption",
        centre=(line.centre.real, line.centre.imag),
        width=abs(line.along),
        depth=line.height,
        angle=math.degrees(cmath.phase(line.along)),
        origin="recognised",
        confidence=round(line.confidence, 2),
    )
