"""What has changed for the users who have a socket open, read from the rows."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone
from rest_framework.renderers import JSONRenderer

from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.projects.models import Project, Revision
from webapp.projects.selectors import Stamp, last_id, recognition_stamps, saves, with_details
from webapp.projects.serializers import ProjectSerializer

Frames = dict[int, dict[str, str]]  # by user, then by project


class Login(NamedTuple):
    user: int
    password: str
    session: str


class News(NamedTuple):
    changes: Frames
    everything: Frames  # for a socket that has just opened: also the jobs that have not changed
    ended: set[Login]


class Reporter:
    def __init__(self) -> None:
        self.active: dict[str, Stamp] = {}  # by project
        self._last_ids: tuple[int, int] | None = None  # of a job and of a revision

    def look(self, logins: set[Login], hinted: set[str], new_users: set[int], checks_all: bool) -> News:
        """Since the last look that did not raise. No login is told anything before it has been checked."""
        users = {login.user for login in logins}
        last_job, last_revision = self._last_ids or (last_id(Job), last_id(Revision))
        found, saved = recognition_stamps(newer_than=last_job), saves(newer_than=last_revision)
        stamps = {project: stamp for project, stamp in found.items() if stamp.user in users}
        changed = hinted | {project for project, _ in stamps.items() ^ self.active.items()}
        changed |= {str(project) for _, project, user in saved if user in users}
        wanted = changed | {project for project, stamp in stamps.items() if stamp.user in new_users}
        everything = _frames(wanted)
        changes = {user: {key: own[key] for key in own.keys() & changed} for user, own in everything.items()}
        ended = _ended([login for login in logins if checks_all or login.user in everything])
        self.active = {project: stamp for project, stamp in stamps.items() if stamp.state in Job.ACTIVE}
        last_job = max([last_job, *(stamp.job for stamp in found.values())])
        self._last_ids = last_job, max([last_revision, *(revision for revision, _, _ in saved)])
        return News(changes, everything, ended)


def _frames(ids: Collection[str]) -> Frames:
    frames: Frames = {}
    if not ids:
        return frames
    projects = list(with_details(Project.objects.filter(pk__in=ids, binned_at=None)))
    for project, data in zip(projects, ProjectSerializer(projects, many=True).data, strict=True):
        frame = JSONRenderer().render({"type": "project", "project": data}).decode()
        frames.setdefault(project.owner_id, {})[str(project.pk)] = frame
    return frames


def _ended(logins: list[Login]) -> set[Login]:
    """Those that have signed out, been locked out, or had their password changed."""
    if not logins:
        return set()
    users = User.objects.filter(pk__in={login.user for login in logins}, is_active=True)
    sessions = Session.objects.filter(pk__in={login.session for login in logins}, expire_date__gt=timezone.now())
    passwords, keys = dict(users.values_list("pk", "password")), set(sessions.values_list("pk", flat=True))
    return {login for login in logins if passwords.get(login.user) != login.password or login.session not in keys}
