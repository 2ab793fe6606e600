"""Runs one job: reads each page, recognises it, and stores the plan."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.db import transaction
from PIL import Image

from ml.plan.document import Floor, Photo, Plan, Source
from ml.plan.transform import IDENTITY, compose
from ml.recognition.pages import InputError, TextLine, read_pages
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.stages import NoPlanFound, Stage
from webapp.jobs.models import Job, Worker
from webapp.jobs.services import Superseded, claim_job, fail_job, finish_job, report_progress
from webapp.projects.models import Revision
from webapp.projects.revisions import offer_plan
from webapp.projects.services import store_page
from workers.regions import cut_region

logger = logging.getLogger(__name__)

RecognisePage = Callable[[Image.Image, int, Callable[[Stage], None], Sequence[TextLine], Photo | None], list[Floor]]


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
    floors, skipped = _read_region(job, recognise_page) if job.region else _read_file(job, recognise_page)
    with transaction.atomic():
        finish_job(job, skipped)
        offer_plan(job.project, Plan(floors=floors), Revision.Kind.RECOGNISED)


def _read_file(job: Job, recognise_page: RecognisePage) -> tuple[list[Floor], list[int]]:
    with job.source.open("rb") as file:
        data = file.read()
    floors: list[Floor] = []
    skipped: dict[int, NoPlanFound] = {}
    for index, (image, stated, photo) in enumerate(plan_pages(data)):
        page = job.first_page + index
        store_page(job.project, page, image)
        report_progress(job, index, "reading")
        try:
            floors += recognise_page(image, page, partial(report_progress, job, index), stated, photo)
        except NoPlanFound as refusal:
            skipped[page] = refusal
    if not floors:
        several = NoPlanFound("No floor plan was found on any page of this file.")
        raise skipped[job.first_page] if len(skipped) == 1 else several
    return floors, list(skipped)


def _read_region(job: Job, recognise_page: RecognisePage) -> tuple[list[Floor], list[int]]:
    region: Any = job.region
    page = job.project.pages.get(index=region["page"])
    with page.image.open("rb") as file:
        picture = next(read_pages(file.read()))
    part, to_page = cut_region(picture, page.width / picture.width, region["angle"], region["box"])
    floors = recognise_page(part, page.index, partial(report_progress, job, 0), (), None)
    # GeoJSON is in a photograph's own pixels, so the new floors must know it as the old one did.
    drawn = job.project.revision.plan.floors if job.project.revision else []
    photo = next((old.source.photo for old in drawn if old.source and old.source.page == page.index), None)
    for floor in floors:
        transform = compose(to_page, floor.source.transform if floor.source else IDENTITY)
        floor.source = Source(page=page.index, width=page.width, height=page.height, transform=transform, photo=photo)
    return floors, []


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SoftTimeLimitExceeded):
        return f"Recognition was stopped at its limit of {settings.JOB_TIME_LIMIT_SECONDS} seconds."
    return "Something went wrong on the server while reading this plan. Its log has the details."
