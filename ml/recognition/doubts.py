"""Lists what a person should check first."""

from collections.abc import Iterator

from ml.plan.document import Doubt, Floor, Room
from ml.recognition.contents import Space

CONFLICTING_SHARE = 0.1
SURE_ROOM, SURE_WALL, SURE_OPENING, SURE_TYPE = 0.75, 0.45, 0.6, 0.55
SMALLEST_NOTED_METRES = 1.5  # square; cupboards and shafts often have no door and no clear type


def list_doubts(floor: Floor, spaces: list[Space], type_confidences: list[float]) -> list[Doubt]:
    doubts = []
    if floor.scale.source == "estimated":
        message = "The scale is estimated from doors and fixtures. Type one length that you know."
        doubts.append(Doubt(kind="estimated_scale", message=message))
    doubts += _conflicts(floor)
    noted = [space.outline.area * floor.scale.metres_per_unit**2 > SMALLEST_NOTED_METRES for space in spaces]
    for space, is_noted in zip(spaces, noted, strict=True):
        weakest = min((wall.confidence or 1 for wall in space.walls), default=1)
        if is_noted and not space.ways_in:
            doubts.append(Doubt(kind="no_door", element=space.room.id, message=f"{_called(space.room)} has no door."))
        elif (space.room.confidence or 1) < SURE_ROOM or weakest < SURE_WALL:
            message = f"{_called(space.room)} is hard to make out. Check its outline."
            doubts.append(Doubt(kind="unsure_room", element=space.room.id, message=message))
    for opening in floor.openings:
        if (opening.confidence or 1) < SURE_OPENING:
            doubts.append(Doubt(kind="unsure_opening", element=opening.id, message=f"Is this a {opening.kind}?"))
    for space, is_noted, confidence in zip(spaces, noted, type_confidences, strict=True):
        if is_noted and confidence < SURE_TYPE:
            message = f"This room's type, {space.room.type.replace('_', ' ')}, is a guess."
            doubts.append(Doubt(kind="unsure_type", element=space.room.id, message=message))
    return doubts


def _conflicts(floor: Floor) -> Iterator[Doubt]:
    texts = {label.id: label.text for label in floor.labels}
    for room in floor.rooms:
        errors = [
            (abs(m.metres_per_unit / floor.scale.metres_per_unit - 1), m.label)
            for m in floor.scale.evidence
            if m.element == room.id
        ]
        error, label = max(errors, default=(0, ""))
        if error > CONFLICTING_SHARE:
            message = f"{_called(room)} is marked {texts[label]}, but is drawn {error:.0%} off that."
            yield Doubt(kind="size_conflict", element=room.id, message=message)


def _called(room: Room) -> str:
    return room.name or f"This {room.type.replace('_', ' ').replace('other', 'room')}"
