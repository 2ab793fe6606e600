"""What a person may know of the whole home, beyond the rooms that they have drawn."""

from pydantic import Field

from ml.plan.document import Model, Outline, RejectedRoom, RoomType

BEDROOMS: tuple[RoomType, ...] = ("bedroom", "japanese_room")
BATHROOMS: tuple[RoomType, ...] = ("bathroom",)


class Hints(Model):
    """Counts and the area are of the whole floor, given rooms included. Points are in floor units."""

    bedrooms: int | None = Field(default=None, ge=0, le=12)
    bathrooms: int | None = Field(default=None, ge=0, le=12)
    square_metres: float | None = Field(default=None, gt=0, le=2000, description="Without balconies and garages.")
    boundary: Outline | None = None
    rejected: list[RejectedRoom] = Field(default=[], max_length=200)

    @property
    def is_binding(self) -> bool:
        return (self.bedrooms, self.bathrooms, self.square_metres, self.boundary) != (None,) * 4
