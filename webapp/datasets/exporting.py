"""Streams the submitted plans into a data set."""

import tarfile
from collections.abc import Callable, Iterator
from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ml.datasets.targets import Target, tar_target
from ml.datasets.writer import Sample, write_dataset
from webapp.accounts.models import User
from webapp.datasets.models import Export, Sheet, Submission
from webapp.datasets.selectors import exportable, latest_export
from webapp.errors import Conflict
from webapp.jobs.models import Job
from webapp.jobs.services import cancel_job, queue_job
from webapp.projects.erasing import discard, erase_discarded
from webapp.projects.storage import content_of

FOLDER_IN_ARCHIVE = "floorsmith-dataset"
CHUNK = 10

# Is told the plans that are about to be written, and how many came before.
OnChunk = Callable[[QuerySet[Submission], int], None]


def count_plans(*, has_unchecked: bool) -> int:
    """Refuses to make an empty data set."""
    if count := exportable(has_unchecked=has_unchecked).count():
        return count
    if exportable(has_unchecked=True).exists():
        raise Conflict("No plan has passed a second check yet. Check a batch, or include the unchecked plans.")
    raise Conflict("There are no submitted plans to export.")


def export_to(put: Target, *, has_unchecked: bool, on_chunk: OnChunk) -> dict[str, int]:
    """Returns the number of images in each split."""
    about = {"created_at": timezone.now().isoformat(timespec="seconds")}
    return write_dataset(_samples(exportable(has_unchecked=has_unchecked), on_chunk), put, about)


def export_to_archive(file: IO[bytes], *, has_unchecked: bool, on_chunk: OnChunk) -> dict[str, int]:
    with tarfile.open(fileobj=file, mode="w") as archive:
        return export_to(tar_target(archive, FOLDER_IN_ARCHIVE), has_unchecked=has_unchecked, on_chunk=on_chunk)


@transaction.atomic
def start_export(admin: User, *, has_unchecked: bool) -> Export:
    count_plans(has_unchecked=has_unchecked)
    if (last := latest_export()) and last.job.state in Job.ACTIVE:
        raise Conflict("A data set is being exported already.")
    discard_export()
    return Export.objects.create(job=queue_job(Job.Kind.EXPORT, admin), has_unchecked=has_unchecked)


@transaction.atomic
def discard_export() -> None:
    """Stops it, if it is still being made."""
    for export in Export.objects.select_related("job"):
        cancel_job(export.job)
        export.job.delete()


def erase_file(export: Export) -> None:
    if name := export.file.name:
        Export.objects.filter(pk=export.pk).update(file="")
        discard([name])
        transaction.on_commit(erase_discarded, robust=True)


def _samples(submissions: QuerySet[Submission], on_chunk: OnChunk) -> Iterator[Sample]:
    """A query for each few plans: a cursor would stay open for many minutes, and miss what is withdrawn meanwhile."""
    done = last = 0
    while ids := list(submissions.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:CHUNK]):
        chunk = submissions.filter(pk__in=ids)
        on_chunk(chunk, done)
        sheets = Sheet.objects.filter(submission__in=chunk).exclude(split="").select_related("page", "submission")
        for sheet in sheets.defer("machine", "figures").order_by("submission", "pk"):
            try:
                yield _sample(sheet)
            except FileNotFoundError:
                # A project that was deleted since the query takes its files along. Any other loss is a fault.
                if Sheet.objects.filter(pk=sheet.pk).exists():
                    raise
        done, last = done + len(ids), ids[-1]


def _sample(sheet: Sheet) -> Sample:
    jpeg = content_of(sheet.page.image)
    is_checked = sheet.submission.state == Submission.State.ACCEPTED
    return Sample(sheet.name, sheet.split, jpeg, sheet.labels, sheet.model_version, is_checked)
