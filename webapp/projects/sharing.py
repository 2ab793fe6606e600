"""Share links, and all that their visitors are told. No name of a file or an account is among it."""

from typing import cast

from django.db import transaction
from pydantic import Field

from ml.plan.areas import RoomTotal, room_areas, total_of
from ml.plan.document import Model, Plan
from ml.plan.geometry import FloorGeometry
from ml.plan.units import Units
from webapp.accounts.keys import new_key
from webapp.branding.selectors import export_options
from webapp.errors import Conflict
from webapp.exports.levels import room_name
from webapp.exports.names import floor_name
from webapp.exports.options import Options
from webapp.projects.drawings import made_from
from webapp.projects.models import Project, Revision


class SharedRoom(Model):
    name: str
    square_metres: float
    total: RoomTotal = Field(description="The total that it counts towards. An inferred room was not measured.")


class SharedFloor(Model):
    name: str
    is_scale_estimated: bool
    rooms: list[SharedRoom]


class SharedPlan(Model):
    address: str = Field(description="Never the project's name, which is its file's unless someone has changed it.")
    units: Units
    disclaimer: str
    floors: list[SharedFloor]


@transaction.atomic
def share(project: Project) -> None:
    """A project that is shared already keeps its link."""
    if project.revision is None:
        raise Conflict("This project has no plan yet.")
    project.share_key = Project.objects.select_for_update().get(pk=project.pk).share_key or new_key()
    project.save(update_fields=["share_key", "updated_at"])


def revoke(project: Project) -> None:
    project.share_key = None
    project.save(update_fields=["share_key", "updated_at"])


def shared_plan(project: Project, revision: Revision) -> SharedPlan:
    return SharedPlan(
        address=project.address,
        units=cast(Units, project.owner.units),
        disclaimer=export_options(project.owner).disclaimer,
        floors=made_from(revision, "shared floors", _floors),
    )


def drawing_options(project: Project, floor: int, units: Units) -> Options:
    """In the owner's theme, without their branding."""
    return Options(floor=floor, units=units, theme=export_options(project.owner).theme, bare=True, emphasis=1.6)


def _floors(plan: Plan) -> list[SharedFloor]:
    floors = []
    for index, floor in enumerate(plan.floors):
        geometry = FloorGeometry(floor)
        areas = room_areas(geometry)
        rooms = [
            SharedRoom(name=room_name(room), square_metres=areas[room.id], total=total_of(room))
            for room in (shape.room for shape in geometry.rooms)
        ]
        is_estimated = floor.scale.source == "estimated"
        floors.append(SharedFloor(name=floor_name(floor, index), is_scale_estimated=is_estimated, rooms=rooms))
    return floors
