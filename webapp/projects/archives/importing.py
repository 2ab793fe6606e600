"""An import is accepted like any upload, and unpacked by a worker as the project's job."""

from datetime import UTC, datetime
from itertools import count
from typing import IO, Any
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.utils import timezone

from ml.plan.document import Plan
from ml.recognition.pages import InputError, read_pages
from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.jobs.services import finish_job, report_progress, start_recognition
from webapp.projects.archives.reading import Archive, DamagedArchive
from webapp.projects.copies import add_source
from webapp.projects.erasing import discard, erase_discarded
from webapp.projects.models import Project
from webapp.projects.quotas import check_room_for_bytes, count_files, count_plans
from webapp.projects.revisions import figures_of
from webapp.projects.services import UNTITLED, store_page
from webapp.projects.sources import inspect_source
from webapp.projects.storage import creating
from webapp.projects.words import named

EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)  # an earlier date is untrue, and year 1 may not convert to UTC


def start_import(*, owner: User, file: IO[bytes], batch: UUID | None = None) -> Project:
    """Raises InputError for an archive that is not fit to unpack, and then stores nothing."""
    archive, packed = Archive(file), File(file, "archive")
    manifest = archive.manifest
    words = named(manifest.name or UNTITLED, manifest.address)
    project = Project(owner=owner, batch=batch, page_count=manifest.page_count, **words)
    with creating(project):
        check_room_for_bytes(owner, max(packed.size, archive.unpacked_bytes))
        count_files(project, packed.size)
        start_recognition(project, source=packed, is_import=True)
    return project


def run_import(job: Job, project: Project) -> None:
    packed = job.source
    with packed.open("rb") as file:
        archive = Archive(file)
        figures = _prepare(job, project, archive)
        with transaction.atomic():
            finish_job(job, source="")
            count_files(project, -packed.size)
            _fill(Project.objects.select_for_update().get(pk=project.pk), archive, figures)
            discard([packed.name or ""])
    erase_discarded()


def _prepare(job: Job, project: Project, archive: Archive) -> list[dict[str, Any]]:
    """The slow part, outside any transaction: checks every file, and stores the pages. Returns the plans' figures."""
    manifest, done, figures = archive.manifest, count(), []

    def report() -> None:
        report_progress(job, next(done) / len(manifest.files))

    for source in manifest.sources:
        report()
        if inspect_source(archive.read(source.file)).pages != source.page_count:
            raise DamagedArchive("one of its files is not the one that it lists")
    for revision in manifest.revisions:
        report()
        figures.append(figures_of(archive.plan(revision.file)))
    for page in manifest.pages:
        report()
        # Decoded and drawn afresh like any upload, so that none of the archive's bytes is served.
        store_page(project, page.index, next(read_pages(archive.read(page.file))), (page.width, page.height))
    return figures


def _fill(project: Project, archive: Archive, figures: list[dict[str, Any]]) -> None:
    if project.revisions.exists():
        raise InputError("A plan has been drawn here meanwhile. Add the archive again, as a new project.")
    manifest, ids = archive.manifest, {}
    for entry, derived in zip(manifest.revisions, figures, strict=True):
        ids[entry.number] = project.revisions.create(
            document=Plan.model_validate_json(archive.read(entry.file)).model_dump(mode="json"),  # checked before
            created_at=min(max(entry.created_at, EARLIEST), timezone.now()),
            **entry.model_dump(include={"number", "kind", "model_version"}),
            **derived,
        ).pk
    project.job = None
    for source in manifest.sources:
        add_source(project, source, archive.read(source.file))
    project.revision_id, project.offer_id = (
        ids[number] if number else None for number in (manifest.revision, manifest.offer)
    )
    count_plans(project)
    project.save(update_fields=["job", "revision", "offer", "plan_bytes", "updated_at"])
