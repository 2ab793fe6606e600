"""Runs an export job: writes the data set as an archive, and stores it."""

from tempfile import TemporaryFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from ml.recognition.pages import InputError
from webapp.datasets.exporting import export_to_archive
from webapp.datasets.models import Export, Submission
from webapp.datasets.selectors import exportable, offered
from webapp.jobs.models import Job
from webapp.jobs.services import Superseded, finish_job, report_progress
from webapp.projects.storage import erased_unless_kept


def run(job: Job) -> None:
    export = Export.objects.filter(job=job).first()
    if export is None:
        raise Superseded
    export.submissions.update(export=None)  # of an attempt that was interrupted
    total = exportable(has_unchecked=export.has_unchecked).count()

    @transaction.atomic
    def on_chunk(chunk: QuerySet[Submission], done: int) -> None:
        report_progress(job, min(done / max(total, 1), 1))
        export.plan_count += chunk.update(export=export)

    path = f"datasets/export-{job.pk}-{job.attempt}.tar"
    with erased_unless_kept(path, settings.JOB_SECONDS[job.kind]) as keep:
        with TemporaryFile() as file:
            export_to_archive(file, has_unchecked=export.has_unchecked, on_chunk=on_chunk)
            export.size = file.tell()
            export.file = default_storage.save(path, File(file))
        with transaction.atomic():
            finish_job(job)
            keep()
            if offered().filter(export=export).count() != export.plan_count:
                raise InputError("A plan was withdrawn while the data set was being written. Export it again.")
            export.save()
