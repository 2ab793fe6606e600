"""Deleting. A project waits in the bin for `settings.BIN_DAYS`, where only its owner sees its pictures."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from webapp.jobs.models import Job
from webapp.jobs.services import cancel_job
from webapp.projects.erasing import discard, erase_discarded
from webapp.projects.models import Project

DELETED_AT_ONCE = 100  # so that no transaction keeps other writers waiting for long


@transaction.atomic
def move_to_bin(projects: QuerySet[Project]) -> None:
    for job in Job.objects.filter(project__in=projects, state__in=Job.ACTIVE):
        cancel_job(job)
    projects.update(binned_at=timezone.now(), updated_at=timezone.now())


def restore(projects: QuerySet[Project]) -> None:
    projects.update(binned_at=None, updated_at=timezone.now())


def delete_for_good(projects: QuerySet[Project]) -> None:
    while ids := list(projects.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
        with transaction.atomic():
            # Asked again under the lock, since one may have been restored meanwhile.
            ids = list(projects.select_for_update().filter(pk__in=ids).order_by("pk").values_list("pk", flat=True))
            Project.objects.filter(pk__in=ids).delete()
            discard(f"{project_id}/" for project_id in ids)
    transaction.on_commit(erase_discarded, robust=True)
