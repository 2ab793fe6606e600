"""Every write of a plan. None replaces a plan that its writer has not seen."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max

from ml.plan.areas import net_area
from ml.plan.document import Plan
from ml.plan.geometry import FloorGeometry
from webapp.errors import Conflict
from webapp.jobs.messages import wake_sockets
from webapp.projects.models import Project, Revision
from webapp.projects.quotas import check_room_for_save, count_plans

# Autosave writes after every gesture, so a run of edits is thinned to about one in this time.
EDIT_SPACING = timedelta(minutes=1)
MAX_USER_REVISIONS = 200


def save_plan(project: Project, plan: Plan, *, base: int, kind: str, token: str) -> Revision:
    fields = _fields(plan)
    with transaction.atomic():
        stored = _locked(project)
        current = Revision.objects.filter(pk=stored.revision_id or 0).values_list("number", flat=True).first()
        if base != (current or 0):
            raise Conflict("This plan has been changed elsewhere.")
        project.revision = revision = _add(project, kind=kind, token=token, **fields)
        _thin(project)
        count_plans(project)
        check_room_for_save(project, stored.plan_bytes)
        _announce(project, "revision", "plan_bytes")
    return revision


def offer_plan(project: Project, plan: Plan, kind: str, model_version: str = "") -> None:
    offer_plans(project, [(kind, plan)], model_version)


@transaction.atomic
def offer_plans(project: Project, plans: Sequence[tuple[str, Plan]], model_version: str = "") -> None:
    """Each with its kind. The last becomes the project's plan only if there is none, and otherwise its offer."""
    role = "offer" if _locked(project).revision_id else "revision"
    for kind, plan in plans:
        setattr(project, role, _add(project, kind=kind, model_version=model_version, **_fields(plan)))
    count_plans(project)
    _announce(project, role, "plan_bytes")


def dismiss_offer(project: Project) -> None:
    project.offer = None
    _announce(project, "offer")


def _locked(project: Project) -> Project:
    return Project.objects.select_for_update().get(pk=project.pk)


def _fields(plan: Plan) -> dict[str, Any]:
    return {"document": plan.model_dump(mode="json"), **figures_of(plan)}


def figures_of(plan: Plan) -> dict[str, Any]:
    """The fields of a revision that are derived from its plan."""
    geometries = [FloorGeometry(floor) for floor in plan.floors]
    rooms = [shape.room for geometry in geometries for shape in geometry.rooms]
    return {
        "floor_count": len(plan.floors),
        "room_count": len(rooms),
        "inferred_room_count": sum(room.origin == "inferred" for room in rooms),
        "square_metres": sum(net_area(geometry) for geometry in geometries),
        "is_scale_estimated": any(floor.scale.source == "estimated" for floor in plan.floors),
        "size": len(plan.model_dump_json().encode()),
    }


def _add(project: Project, **fields: Any) -> Revision:
    last = project.revisions.aggregate(last=Max("number", default=0))["last"]
    return Revision.objects.create(project=project, number=last + 1, **fields)


def _announce(project: Project, *fields: str) -> None:
    project.save(update_fields=[*fields, "updated_at"])
    transaction.on_commit(lambda: wake_sockets(project.owner_id, project.pk), robust=True)


def _thin(project: Project) -> None:
    """What the machine made is always kept."""
    by_machine = (Revision.Kind.RECOGNISED, Revision.Kind.IMPORTED, Revision.Kind.TIDIED, Revision.Kind.MERGED)
    rows = list(
        project.revisions.exclude(kind__in=by_machine).order_by("-number").only("kind", "created_at", "project")
    )
    spare = rows[MAX_USER_REVISIONS:]
    if len(rows) >= 3:
        new, previous, earlier = rows[:3]
        if new.kind == previous.kind == Revision.Kind.EDITED and new.created_at - earlier.created_at < EDIT_SPACING:
            spare = [previous]
    project.revisions.filter(pk__in=[row.pk for row in spare]).only("project").delete()
