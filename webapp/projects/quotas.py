"""How much one account may keep. The bin counts. Saving a plan is never refused, so that no edit is lost."""

from django.conf import settings
from django.db.models import F, Sum

from webapp.accounts.models import User
from webapp.errors import Conflict
from webapp.projects.models import Project

ADVICE = "Delete some projects and empty the bin, or ask an admin for more."


def check_room_for_project(owner: User) -> None:
    """Call both checks in the transaction that stores the thing, so that requests at once take turns."""
    if _locked(owner).projects.count() >= settings.QUOTA_PROJECTS:
        raise Conflict(f"Your account is full: it may have {settings.QUOTA_PROJECTS:,} projects. {ADVICE}")


def check_room_for_files(owner: User, size: int) -> None:
    used = _locked(owner).projects.aggregate(used=Sum("file_bytes", default=0))["used"]
    if size and used + size > settings.QUOTA_MB * 2**20:
        state = f"it holds {used / 2**20:,.0f} of its {settings.QUOTA_MB:,} MB"
        raise Conflict(f"Your account has no room for this: {state}. {ADVICE}")


def count_files(project: Project, size: int) -> None:
    """The size is negative for a file that is deleted."""
    Project.objects.filter(pk=project.pk).update(file_bytes=F("file_bytes") + size)


def _locked(owner: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=owner.pk)
