"""The one table of room names and colours, for the exports and the web app."""

from dataclasses import dataclass

from ml.plan.document import Room, RoomType


@dataclass(frozen=True)
class RoomStyle:
    name: str
    colour: str


ROOM_STYLES: dict[RoomType, RoomStyle] = {
    "living_room": RoomStyle("Living room", "#f7e3bd"),
    "dining_room": RoomStyle("Dining room", "#f6d7b0"),
    "kitchen": RoomStyle("Kitchen", "#f5cdb9"),
    "bedroom": RoomStyle("Bedroom", "#d9d9f2"),
    "japanese_room": RoomStyle("Japanese room", "#dde5b6"),
    "study": RoomStyle("Study", "#e8d5ea"),
    "bathroom": RoomStyle("Bathroom", "#c4e1f0"),
    "washroom": RoomStyle("Washroom", "#cde9ec"),
    "toilet": RoomStyle("WC", "#d3e4f7"),
    "corridor": RoomStyle("Hall", "#f1ebdf"),
    "stairs": RoomStyle("Stairs", "#e2ddd3"),
    "closet": RoomStyle("Closet", "#e6d9c8"),
    "utility": RoomStyle("Utility", "#d5e3de"),
    "balcony": RoomStyle("Balcony", "#d2e8c9"),
    "garage": RoomStyle("Garage", "#d9dde2"),
    "other": RoomStyle("Room", "#ece9e2"),
}


def display_name(room: Room) -> str:
    return room.name or ROOM_STYLES[room.type].name
