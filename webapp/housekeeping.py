"""Removes what has outlived its use. Workers do this every few seconds, and several may at once."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from webapp.accounts.models import Invitation
from webapp.accounts.services.users import finish_deletions
from webapp.jobs.models import Job
from webapp.projects.bin import delete_for_good
from webapp.projects.erasing import erase_discarded
from webapp.projects.models import Project

COMPLETION_LIFE = timedelta(days=1)


def tidy() -> None:
    now = timezone.now()
    if settings.BIN_DAYS:
        delete_for_good(Project.objects.filter(binned_at__lt=now - timedelta(days=settings.BIN_DAYS)))
    ended = Job.objects.filter(state__in=(Job.State.DONE, Job.State.FAILED), kind=Job.Kind.COMPLETION)
    expired = (
        ended.filter(updated_at__lt=now - COMPLETION_LIFE).only("pk"),
        Invitation.objects.filter(expires_at__lt=now),
        Session.objects.filter(expire_date__lt=now),
    )
    for rows in expired:
        if rows.exists():  # even a deletion of nothing would wait for SQLite's one write lock
            rows.delete()
    finish_deletions()
    erase_discarded(seconds=60)
