"""The three looks of a drawing. "Colour" is the editor's own."""

from dataclasses import dataclass, field

from ml.plan.document import RoomType
from ml.plan.materials import MATERIALS
from ml.plan.room_styles import ROOM_STYLES
from webapp.exports.options import Theme

WHITE = "#ffffff"


@dataclass(frozen=True)
class Look:
    ink: str
    muted: str  # figures, and the outlines of furniture
    faint: str  # inferred walls
    rooms: dict[RoomType, str]
    materials: dict[str, str]
    textures: dict[RoomType, str] = field(default_factory=dict)
    has_shadows: bool = False


_DRAWN = {name: material.drawn for name, material in MATERIALS.items()}
_FLOORINGS: list[tuple[str, str, tuple[RoomType, ...]]] = [
    ("planks", "#ead6b6", ("living_room", "dining_room", "study", "corridor", "stairs", "other")),
    ("carpet", "#e9e3da", ("bedroom", "closet")),
    ("tatami", "#e0dfb4", ("japanese_room",)),
    ("slabs", "#e9e6e0", ("kitchen", "utility")),
    ("tiles", "#d8e7ec", ("bathroom", "washroom", "toilet")),
    ("decking", "#d5c6b1", ("balcony",)),
    ("concrete", "#dcdddd", ("garage",)),
]

LOOKS: dict[Theme, Look] = {
    "colour": Look(
        _DRAWN["wall"],
        "#4d5661",
        _DRAWN["inferred_wall"],
        {kind: style.colour for kind, style in ROOM_STYLES.items()},
        _DRAWN,
    ),
    "black_and_white": Look(
        "#000000",
        "#3a3a3a",
        "#bbbbbb",
        dict.fromkeys(ROOM_STYLES, WHITE),
        dict.fromkeys(_DRAWN, WHITE) | {"wall": "#000000"},
    ),
    "textured": Look(
        "#2e2c2b",
        "#48443f",
        "#b9b6b1",
        {kind: colour for _, colour, kinds in _FLOORINGS for kind in kinds},
        _DRAWN | {"door": "#a9805a", "wood": "#f8f1e4", "fabric": "#cdd6dc", "water": "#dcedf6", "leaf": "#b5d1a6"},
        {kind: texture for texture, _, kinds in _FLOORINGS for kind in kinds},
        has_shadows=True,
    ),
}
