"""Runs one job: reads each page, recognises it, and stores the plan."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.db import transaction
from PIL import Image

from ml.plan.document import Floor, Plan
from ml.recognition.pages import InputError, TextLine, read_pages, stated_text
from ml.recognition.stages import NoPlanFound, Stage
from webapp.jobs.models import Job, Worker
from webapp.jobs.services import Superseded, claim_job, fail_job, finish_job, report_progress
from webapp.projects.services import add_revision, store_page

logger = logging.getLogger(__name__)

RecognisePage = Callable[[Image.Image, int, Callable[[Stage], None], Sequence[TextLine]], list[Floor]]


def run_job(job_id: int, worker: Worker, recognise_page: RecognisePage) -> None:
    with suppress(Superseded):
        job = claim_job(job_id, worker)
        try:
            _recognise(job, recognise_page)
        except Superseded:
            raise
        except Exception as error:
            job.state = Job.State.RUNNING  # a finish that was rolled back has left its mark on this copy
            fail_job(job, _reason(error))
            if not isinstance(error, InputError):
                logger.exception("Job %s failed.", job.pk)


def _recognise(job: Job, recognise_page: RecognisePage) -> None:
    with job.project.source.open("rb") as file:
        data = file.read()
    floors: list[Floor] = []
    skipped: dict[int, NoPlanFound] = {}
    for index, image in enumerate(read_pages(data)):
        store_page(job.project, index, image)
        report_progress(job, index, "reading")
        try:
            floors += recognise_page(image, index, partial(report_progress, job, index), stated_text(data, index))
        except NoPlanFound as refusal:
            skipped[index] = refusal
    if not floors:
        raise skipped[0] if len(skipped) == 1 else NoPlanFound("No floor plan was found on any page of this file.")
    with transaction.atomic():
        finish_job(job, list(skipped))
        add_revision(job.project, Plan(floors=floors))


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SoftTimeLimitExceeded):
        return f"Recognition was stopped at its limit of {settings.JOB_TIME_LIMIT_SECONDS} seconds."
    return "Something went wrong on the server while reading this plan. Its log has the details."
