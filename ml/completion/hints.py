"""What a person may know of the whole home, beyond the rooms that they have drawn."""

from pydantic import Field

from ml.plan.document import Model, Point, RoomType

BEDROOMS: tuple[RoomType, ...] = ("bedroom", "japanese_room")
BATHROOMS: tuple[RoomType, ...] = ("bathroom",)
MOST_CORNERS = 200


class Rejection(Model):
    """A room that was proposed and turned down."""

    type: RoomType
    outline: list[Point] = Field(min_length=3, max_length=MOST_CORNERS)


class Hints(Model):
    """Counts and the area are of the whole floor, given rooms included. Points are in floor units."""

    bedrooms: int | None = Field(default=None, ge=0, le=12)
    bathrooms: int | None = Field(default=None, ge=0, le=12)
    square_metres: float | None = Field(default=None, gt=0, le=2000, description="Without balconies and garages.")
    boundary: list[Point] | None = Field(default=None, min_length=3, max_length=MOST_CORNERS)
    rejected: list[Rejection] = Field(default=[], max_length=200)

    @property
    def is_binding(self) -> bool:
        return (self.bedrooms, self.bathrooms, self.square_metres, self.boundary) != (None,) * 4
