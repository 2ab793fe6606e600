"""Every read of a user's data starts here, from its owner."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Q, QuerySet

from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.projects.models import Page, Project, Revision
from webapp.projects.words import folded


class Stamp(NamedTuple):
    """Changes whenever a job does."""

    job: int
    user: int
    state: str
    updated_at: datetime


# Each ends in the id, so that pages neither repeat nor miss projects that tie.
ORDERS = {
    "newest": ("-created_at", "-id"),
    "oldest": ("created_at", "id"),
    "changed": ("-updated_at", "-id"),
    "name": ("sort_key", "id"),
}


def projects_of(user: User) -> QuerySet[Project]:
    return with_details(user.projects.filter(binned_at=None))


def bin_of(user: User) -> QuerySet[Project]:
    return user.projects.filter(binned_at__isnull=False)


def with_details(projects: QuerySet[Project]) -> QuerySet[Project]:
    """With all that the API says of a project, in two queries."""
    projects = projects.select_related("job", "revision", "offer")
    return projects.defer("revision__document", "offer__document").prefetch_related("pages")


def whole_revision(project_id: UUID) -> Revision:
    """The current one, with its document in the same query. A save may thin out a revision that was read before."""
    return Revision.objects.get(pk__in=Project.objects.filter(pk=project_id).values("revision"))


def find_projects(
    user: User, q: str = "", sort: str = "newest", batch: UUID | None = None, id: Collection[UUID] = ()
) -> QuerySet[Project]:
    """Those whose name or address has every word of `q`."""
    conditions = [Q(search_text__contains=word) for word in folded(q).split()]
    if batch:
        conditions.append(Q(batch=batch))
    if id:
        conditions.append(Q(pk__in=id))
    return user.projects.filter(*conditions, binned_at=None).order_by(*ORDERS[sort])


def shared_projects() -> QuerySet[Project]:
    """The one read that starts from no user. Whoever calls it must have the project's share key."""
    projects = Project.objects.filter(binned_at=None, owner__is_active=True, revision__isnull=False)
    return projects.select_related("owner", "revision").defer("revision__document")


def pages_of(user: User) -> QuerySet[Page]:
    return Page.objects.filter(project__owner=user)


def last_id(model: type[Job | Revision]) -> int:
    return int(model.objects.aggregate(last=Max("pk", default=0))["last"])


def saves(newer_than: int) -> list[tuple[int, UUID, int]]:
    """Everyone's revisions with a higher id: that id, the project and its owner."""
    return list(Revision.objects.filter(pk__gt=newer_than).values_list("pk", "project", "project__owner"))


def recognition_stamps(newer_than: int) -> dict[str, Stamp]:
    """Everyone's, by project: those under way, and those with a higher id, which may have ended unseen.

    Cheap enough to ask many times a second.
    """
    wanted = Q(state__in=Job.ACTIVE) | Q(pk__gt=newer_than)
    rows = Job.objects.filter(wanted).values_list("kind", "project", "pk", "owner", "state", "updated_at")
    stamps = sorted((Stamp(*row[2:]), str(row[1])) for row in rows if row[0] == Job.Kind.RECOGNITION)
    return {project: stamp for stamp, project in stamps}
