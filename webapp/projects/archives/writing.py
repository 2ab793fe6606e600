import json
from collections.abc import Iterator

from django.db import transaction

from webapp.errors import Conflict
from webapp.projects.archives.manifest import (
    MANIFEST,
    MAX_REVISIONS,
    Manifest,
    PageEntry,
    RevisionEntry,
    SourceEntry,
    sources_of,
)
from webapp.projects.copies import check_is_whole
from webapp.projects.limits import MAX_ARCHIVE_BYTES
from webapp.projects.models import Project
from webapp.projects.sources import inspect_source
from webapp.projects.storage import content_of

ROOM_FOR_THE_MANIFEST = 2**20


def archive_files(project: Project) -> Iterator[tuple[str, bytes]]:
    """Refuses at once a project that could not be imported again. Its pictures are read only as they are sent."""
    check_is_whole(project)
    # Locked, so that no save thins the history while it is read.
    with transaction.atomic():
        project = Project.objects.select_for_update().get(pk=project.pk)
        jobs, pages, revisions = sources_of(project), list(project.pages.all()), []
        size, documents = ROOM_FOR_THE_MANIFEST, {}
        for revision in project.revisions.order_by("number").iterator(chunk_size=10):
            file = f"revisions/{revision.number}.json"
            documents[file] = json.dumps(revision.document, ensure_ascii=False, separators=(",", ":")).encode()
            size += len(documents[file])
            names = ("number", "kind", "model_version", "created_at")
            revisions.append(RevisionEntry(file=file, **{name: getattr(revision, name) for name in names}))
            if size > MAX_ARCHIVE_BYTES:
                break
        current, offer = (revision.number if revision else None for revision in (project.revision, project.offer))
    size += sum(job.source.size for job in jobs) + sum(page.image.size for page in pages)
    if size > MAX_ARCHIVE_BYTES or max(len(revisions), len(jobs)) > MAX_REVISIONS:
        limits = f"{MAX_ARCHIVE_BYTES // 2**20} MB and {MAX_REVISIONS:,} revisions"
        raise Conflict(f"This project is too large for an archive: the limits are {limits}.")
    manifest = Manifest(
        name=project.name,
        address=project.address,
        page_count=project.page_count,
        sources=[],
        pages=[PageEntry(file=f"pages/{p.index}.jpg", index=p.index, width=p.width, height=p.height) for p in pages],
        revisions=revisions,
        revision=current,
        offer=offer,
    )

    def files() -> Iterator[tuple[str, bytes]]:
        for number, job in enumerate(jobs):
            content = content_of(job.source)
            file = f"sources/{number}.{inspect_source(content).format.lower()}"
            manifest.sources.append(SourceEntry.of(job, file))
            yield file, content
        for entry, page in zip(manifest.pages, pages, strict=True):
            yield entry.file, content_of(page.image)
        yield from documents.items()
        yield MANIFEST, manifest.model_dump_json(indent=1).encode()

    return files()
