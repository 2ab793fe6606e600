"""Runs a recognition: reads each page, recognises it, and stores the plan."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from PIL import Image

from ml.plan.document import Floor, Photo, Plan, Source
from ml.plan.transform import IDENTITY, compose
from ml.recognition.pages import TextLine, read_pages
from ml.recognition.pages.plan_pages import PlanPage, floors_by_page
from ml.recognition.pipeline import Recogniser
from ml.recognition.segmenter import SHIPPED_WEIGHTS
from ml.recognition.stages import STAGES, NoPlanFound, Stage
from webapp.jobs.models import Job
from webapp.jobs.services import Superseded, finish_job, report_progress
from webapp.projects.archives.importing import run_import
from webapp.projects.limits import check_editable
from webapp.projects.models import Project, Revision
from webapp.projects.revisions import offer_plan
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.selectors import whole_revision
from webapp.projects.services import store_page
from webapp.projects.storage import content_of
from workers.imports import open_plan
from workers.regions import cut_region
from workers.versions import device_name, model_version

RecognisePage = Callable[[Image.Image, int, Callable[[Stage], None], Sequence[TextLine], Photo | None], list[Floor]]


class Model(NamedTuple):
    recognise_page: RecognisePage
    version: str
    device: str = "cpu"


@cache
def warm_up() -> Model:
    weights = settings.RECOGNITION_WEIGHTS or SHIPPED_WEIGHTS
    recogniser = Recogniser.load(weights)
    # The first run is much slower than later ones, so it is not left to the first upload.
    for image in read_pages(SAMPLE_PLAN.read_bytes()):
        with suppress(NoPlanFound):
            recogniser.recognise_page(image)
    return Model(recogniser.recognise_page, model_version(weights), device_name())


def run(job: Job, model: Model | None = None) -> None:
    if (project := job.project) is None:
        raise Superseded
    if job.is_import:
        run_import(job, project)
    elif job.page_count == 0:
        open_plan(job, project)
    else:
        _recognise(job, project, model or warm_up())


def _recognise(job: Job, project: Project, model: Model) -> None:
    floors, skipped = (_read_region if job.region else _read_file)(job, project, model.recognise_page)
    check_editable(plan := Plan(floors=floors))
    with transaction.atomic():
        finish_job(job, skipped_pages=skipped, model_version=model.version)
        offer_plan(project, plan, Revision.Kind.RECOGNISED, model_version=model.version)


def _read_file(job: Job, project: Project, recognise_page: RecognisePage) -> tuple[list[Floor], list[int]]:
    def recognise(index: int, page: PlanPage) -> list[Floor]:
        number = job.first_page + index
        store_page(project, number, page.image)
        _report(job, index, "reading")
        return recognise_page(page.image, number, partial(_report, job, index), page.stated, page.photo)

    found = list(floors_by_page(content_of(job.source), recognise))
    skipped = [number for number, floors in enumerate(found, job.first_page) if not floors]
    return [floor for floors in found for floor in floors], skipped


def _read_region(job: Job, project: Project, recognise_page: RecognisePage) -> tuple[list[Floor], list[int]]:
    region: Any = job.region
    page = project.pages.get(index=region["page"])
    picture = next(read_pages(content_of(page.image)))
    part, to_page = cut_region(picture, page.width / picture.width, region["angle"], region["box"])
    floors = recognise_page(part, page.index, partial(_report, job, 0), (), None)
    # GeoJSON is in a photograph's own pixels, so the new floors must know it as the old one did.
    drawn = whole_revision(project.pk).plan.floors if project.revision_id else []
    photo = next((old.source.photo for old in drawn if old.source and old.source.page == page.index), None)
    for floor in floors:
        transform = compose(to_page, floor.source.transform if floor.source else IDENTITY)
        floor.source = Source(page=page.index, width=page.width, height=page.height, transform=transform, photo=photo)
    return floors, []


def _report(job: Job, page: int, stage: Stage) -> None:
    pages_done = page + STAGES.index(stage) / len(STAGES)
    report_progress(job, pages_done / job.page_count, page=page, stage=stage)
