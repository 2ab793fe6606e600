"""How much one account may keep: its projects, and the bytes of their files and revisions. The bin counts."""

from django.conf import settings
from django.db.models import F, Sum
from rest_framework import exceptions, status

from webapp.accounts.models import User
from webapp.projects.models import Project

MB = 2**20
ADVICE = "Delete some projects and empty the bin, or ask an admin for more."
SAVING_MARGIN = 2  # an account that is full can still save its edits, up to this many times its quota


class NoRoom(exceptions.APIException):
    """Not a conflict, by which the editor knows that a plan was changed elsewhere."""

    status_code = status.HTTP_403_FORBIDDEN


def check_room_for_project(owner: User) -> None:
    """Call both checks in the transaction that stores the thing, so that requests at once take turns."""
    if _locked(owner).projects.count() >= settings.QUOTA_PROJECTS:
        raise NoRoom(f"Your account is full: it may have {settings.QUOTA_PROJECTS:,} projects. {ADVICE}")


def check_room_for_bytes(owner: User, size: int) -> None:
    _check_bytes(_locked(owner), size, settings.QUOTA_MB * MB)


def check_room_for_save(project: Project, counted: int) -> None:
    """Looks only as the history passes each whole megabyte, so that few saves pay for the sum."""
    if project.plan_bytes // MB > counted // MB:
        _check_bytes(project.owner, project.plan_bytes - counted, SAVING_MARGIN * settings.QUOTA_MB * MB)


def count_files(project: Project, size: int) -> None:
    """The size is negative for a file that is deleted."""
    Project.objects.filter(pk=project.pk).update(file_bytes=F("file_bytes") + size)


def count_plans(project: Project) -> None:
    """Sets its `plan_bytes`, for the caller to save."""
    project.plan_bytes = project.revisions.aggregate(size=Sum("size", default=0))["size"]


def _check_bytes(owner: User, size: int, most: float) -> None:
    used = owner.projects.aggregate(used=Sum(F("file_bytes") + F("plan_bytes"), default=0))["used"]
    if used + size > most:
        state = f"it holds {used / MB:,.0f} of its {settings.QUOTA_MB:,} MB"
        raise NoRoom(f"Your account has no room for this: {state}. {ADVICE}")


def _locked(owner: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=owner.pk)
