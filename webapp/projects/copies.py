"""Duplicates of projects, and the steps that they share with imports."""

from django.core.files.base import ContentFile

from webapp.errors import Conflict
from webapp.jobs.models import Job
from webapp.projects.archives.manifest import SourceEntry, sources_of
from webapp.projects.models import NAME_LENGTH, Project
from webapp.projects.quotas import check_room_for_bytes, count_files, count_plans
from webapp.projects.services import copy_pages
from webapp.projects.storage import content_of, creating
from webapp.projects.words import named

SUFFIX = " (copy)"


def duplicate_project(project: Project) -> Project:
    """With its files and history, but not its share link."""
    check_is_whole(project)
    name = project.name[: NAME_LENGTH - len(SUFFIX)] + SUFFIX
    copy = Project(owner=project.owner, **named(name, project.address))
    with creating(copy):
        # Read again, since a save may have thinned the history meanwhile.
        project = Project.objects.select_for_update().get(pk=project.pk)
        check_room_for_bytes(copy.owner, project.file_bytes + project.plan_bytes)
        copy_pages(project, to=copy)
        for job in sources_of(project):
            add_source(copy, SourceEntry.of(job, file=""), content_of(job.source))
        copies: dict[int | None, int | None] = {}
        for revision in project.revisions.iterator(chunk_size=10):
            original, revision.pk, revision.project = revision.pk, None, copy
            revision.save(force_insert=True)
            copies[original] = revision.pk
        copy.revision_id, copy.offer_id = copies.get(project.revision_id), copies.get(project.offer_id)
        count_plans(copy)
        copy.save(update_fields=["job", "revision", "offer", "plan_bytes"])
    return copy


def check_is_whole(project: Project) -> None:
    if project.job and project.job.is_import and project.job.state != Job.State.DONE:
        raise Conflict("This project has not been imported yet.")


def add_source(project: Project, source: SourceEntry, content: bytes) -> None:
    """As a recognition that has ended, which is where a project keeps its files. One that failed can be retried."""
    count_files(project, len(content))
    project.job = project.jobs.create(
        kind=Job.Kind.RECOGNITION,
        owner=project.owner,
        source=ContentFile(content, f"source-{source.first_page}"),
        state=Job.State.FAILED if source.error else Job.State.DONE,
        progress=0 if source.error else 1,
        **source.model_dump(exclude={"file"}),
    )
