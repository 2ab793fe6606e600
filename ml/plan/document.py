"""The stored plan document.

Lengths are in floor units, x to the right and y down; `Scale.metres_per_unit` turns them into metres.
"Left" and "right" of a wall are as seen on the page, walking from its start to its end.
"""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Point = tuple[float, float]
Origin = Literal["recognised", "inferred", "user"]
WallKind = Literal["solid", "load_bearing", "railing", "divider"]
OpeningKind = Literal["door", "window"]
DoorType = Literal["standard", "entrance", "closet", "open"]
DoorLeaf = Literal["swing", "double", "sliding", "folding"]
Hinge = Literal["start", "end"]
Side = Literal["left", "right"]
LabelType = Literal["room_name", "size", "caption", "other"]
PrintedSource = Literal["dimension_lines", "room_sizes", "areas", "scale_bar"]
ScaleSource = Literal[PrintedSource, "estimated", "manual"]
DoubtKind = Literal["estimated_scale", "size_conflict", "no_door", "unsure_room", "unsure_type", "unsure_opening"]
RoomType = Literal[
    "living_room", "dining_room", "kitchen", "bedroom", "japanese_room", "study", "bathroom", "washroom",
    "toilet", "corridor", "stairs", "closet", "utility", "balcony", "garage", "other",
]  # fmt: skip
Positive = Annotated[float, Field(gt=0)]
Outline = Annotated[list[Point], Field(min_length=3, max_length=200)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, json_schema_serialization_defaults_required=True)


class Element(Model):
    id: str
    origin: Origin = "user"
    confidence: float | None = Field(default=None, ge=0, le=1)


class Node(Model):
    id: str
    x: float
    y: float


class Wall(Element):
    start: str
    end: str
    thickness: float = Field(ge=0)
    kind: WallKind = "solid"
    bulge: float = Field(default=0, description="Twice the arc's height over its chord's length; positive bows left.")

    @property
    def has_body(self) -> bool:
        return self.kind in ("solid", "load_bearing") and self.thickness > 0


class Opening(Element):
    wall: str
    kind: OpeningKind
    offset: float = Field(ge=0, description="From the wall's start to the opening's middle, along the centre line.")
    width: Positive
    door_type: DoorType | None = None
    leaf: DoorLeaf | None = None
    hinge: Hinge | None = None
    swing: Side | None = None


class Room(Element):
    anchor: Point = Field(description="A point in the face of the wall graph that is this room; its label goes here.")
    type: RoomType = "other"
    name: str = ""
    is_proposed: bool = Field(default=False, description="Inferred and not yet accepted; completing again replaces it.")


class RejectedRoom(Model):
    """A room that was proposed and turned down."""

    type: RoomType
    outline: Outline


class Box(Element):
    centre: Point
    width: Positive
    depth: Positive
    angle: float = Field(default=0, description="Degrees clockwise on the page; at 0 a symbol's back is at the top.")


class Symbol(Box):
    type: str


class Label(Box):
    text: str
    type: LabelType = "other"


class Dimension(Element):
    start: Point
    end: Point
    metres: Positive | None = Field(default=None, description="The printed length, where there is one.")


class Measurement(Model):
    """A printed number, and the size at which the thing that it measures is drawn."""

    source: PrintedSource
    label: str = Field(description="The id of the label that prints the number.")
    element: str | None = Field(default=None, description="The id of the dimension or room; none for a total area.")
    printed: Positive = Field(description="In metres; for `areas`, square metres.")
    drawn: Positive = Field(description="In floor units; for `areas`, square units.")
    is_used: bool = True

    @property
    def metres_per_unit(self) -> float:
        return float((self.printed / self.drawn) ** (0.5 if self.source == "areas" else 1))


class Scale(Model):
    metres_per_unit: Positive
    source: ScaleSource
    uncertainty: float | None = Field(default=None, ge=0, description="The likely error, as a share of the scale.")
    evidence: list[Measurement] = Field(default=[], description="A read scale is the mean of the used ones.")


class Doubt(Model):
    """Something that a person should check. It is void once its element is gone."""

    kind: DoubtKind
    element: str | None = Field(default=None, description="The id of the room or opening; none for the whole floor.")
    message: str


class Photo(Model):
    """A photograph taken at a slant, which a source image was flattened from."""

    width: int = Field(gt=0)
    height: int = Field(gt=0)
    homography: tuple[float, float, float, float, float, float, float, float] = Field(
        description="The source image's pixels to the photograph's: a 3 by 3 matrix by rows, without its final 1."
    )


class Source(Model):
    """The image that a floor was drawn over."""

    page: int = Field(default=0, ge=0)
    width: int = Field(gt=0)
    height: int = Field(gt=0)
    transform: tuple[float, float, float, float, float, float] = Field(
        default=(1, 0, 0, 1, 0, 0),
        description="Floor units to image pixels, as (a, b, d, e, x0, y0): x' = ax + by + x0, y' = dx + ey + y0.",
    )
    photo: Photo | None = None


class Floor(Model):
    id: str
    name: str = ""
    scale: Scale
    source: Source | None = None
    ceiling_metres: Positive = 2.5
    datum: Point | None = Field(default=None, description="The point that lies over the other floors' datums.")
    nodes: list[Node] = []
    walls: list[Wall] = []
    openings: list[Opening] = []
    rooms: list[Room] = []
    symbols: list[Symbol] = []
    labels: list[Label] = []
    dimensions: list[Dimension] = []
    doubts: list[Doubt] = Field(default=[], description="The most pressing first.")
    boundary: Outline | None = Field(default=None, description="What completion is to stay inside.")
    rejected: list[RejectedRoom] = Field(default=[], max_length=200, description="Not to be proposed again.")

    def ids(self) -> list[str]:
        layers = (self.nodes, self.walls, self.openings, self.rooms, self.symbols, self.labels, self.dimensions)
        return [element.id for layer in layers for element in layer]

    @model_validator(mode="after")
    def check_references(self) -> Self:
        ids = self.ids()
        if len(set(ids)) < len(ids):
            raise ValueError("two elements of a floor share an id")
        places = {node.id: (node.x, node.y) for node in self.nodes}
        for wall in self.walls:
            if wall.start not in places or wall.end not in places:
                raise ValueError(f"wall {wall.id} ends at a node that does not exist")
            if places[wall.start] == places[wall.end]:
                raise ValueError(f"wall {wall.id} has no length")
        wall_ids = {wall.id for wall in self.walls}
        for opening in self.openings:
            if opening.wall not in wall_ids:
                raise ValueError(f"opening {opening.id} sits on a wall that does not exist")
        return self


class Plan(Model):
    format_version: Literal[1] = 1
    floors: list[Floor]
