"""Every read of a user's data starts here, from its owner."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.projects.models import Page, Project


class Stamp(NamedTuple):
    """Changes whenever a project or its job does."""

    project_at: datetime
    job_at: datetime | None
    state: str | None


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.filter(owner=user).select_related("job", "revision", "offer")
    return projects.defer("revision__document", "offer__document").prefetch_related("pages")


def pages_of(user: User) -> QuerySet[Page]:
    return Page.objects.filter(project__owner=user)


def stamps_of_active_projects(user: User, also: Iterable[str]) -> dict[str, Stamp]:
    """By project id. Cheap enough to ask many times a second."""
    active = Job.objects.filter(state__in=Job.ACTIVE, kind=Job.Kind.RECOGNITION).values("project")
    projects = Project.objects.filter(Q(pk__in=active) | Q(pk__in=also), owner=user)
    rows = projects.values_list("id", "updated_at", "job__updated_at", "job__state")
    return {str(row[0]): Stamp(*row[1:]) for row in rows}
