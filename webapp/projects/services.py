from pathlib import PurePath
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.db import transaction
from PIL import Image

from webapp.accounts.models import User
from webapp.errors import Conflict
from webapp.jobs.services import Superseded, start_recognition
from webapp.projects.display import DISPLAY_SIDE, THUMBNAIL_SIDE, jpeg_copy
from webapp.projects.limits import MAX_PAGES
from webapp.projects.models import NAME_LENGTH, Project, Revision
from webapp.projects.quotas import check_room_for_bytes, check_room_for_project, count_files
from webapp.projects.revisions import offer_plan
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.selectors import whole_revision
from webapp.projects.sources import inspect_source
from webapp.projects.storage import content_of, creating
from webapp.projects.words import named

UNTITLED = "Untitled plan"


def create_project(*, owner: User, filename: str, data: bytes, batch: UUID | None = None) -> Project:
    """Raises InputError for a file that cannot be read, and then stores nothing."""
    name = " ".join(PurePath(filename).stem.replace("_", " ").split())[:NAME_LENGTH]
    project = Project(owner=owner, batch=batch, **named(name or UNTITLED))
    pages = inspect_source(data).pages  # before the lock, which saves may be waiting for
    with creating(project):
        _store_file(project, data, pages)
    return project


@transaction.atomic
def create_blank_project(*, owner: User) -> Project:
    check_room_for_project(owner)
    return Project.objects.create(owner=owner, **named(UNTITLED))


def create_sample_project(*, owner: User) -> Project:
    return create_project(owner=owner, filename="Sample plan.png", data=SAMPLE_PLAN.read_bytes())


def add_file(project: Project, data: bytes) -> None:
    _store_file(project, data, inspect_source(data).pages)


@transaction.atomic
def _store_file(project: Project, data: bytes, pages: int) -> None:
    check_room_for_bytes(project.owner, len(data))
    count_files(project, len(data))
    first = _reserve_pages(project, pages)
    start_recognition(project, source=ContentFile(data, f"source-{first}"), first_page=first, page_count=pages)


@transaction.atomic
def recognise_region(project: Project, region: dict[str, Any]) -> None:
    check_room_for_bytes(project.owner, 0)
    start_recognition(project, region=region)


@transaction.atomic
def rename_project(project: Project, **words: str) -> None:
    """Changes its `name`, its `address` or both."""
    stored = Project.objects.select_for_update().get(pk=project.pk)
    fields = named(**{"name": stored.name, "address": stored.address, **words})
    for field, text in fields.items():
        setattr(project, field, text)
    project.save(update_fields=[*fields, "updated_at"])


def store_page(project: Project, index: int, image: Image.Image, size: tuple[int, int] | None = None) -> None:
    """`size` is the original's, where the image is already a smaller copy."""
    if project.pages.filter(index=index).exists():
        return
    copies = jpeg_copy(image, DISPLAY_SIDE), jpeg_copy(image, THUMBNAIL_SIDE)
    # The lock keeps a deletion from passing between the check and the files.
    with transaction.atomic():
        if not Project.objects.select_for_update().filter(pk=project.pk).exists():
            raise Superseded
        _add_page(project, index, size or image.size, *copies)


@transaction.atomic
def merge_project(project: Project, other: Project) -> None:
    """Copies the other's pages, and offers its floors."""
    if other.revision is None:
        raise Conflict("That project has no plan yet.")
    revision = whole_revision(other.pk)
    pictures = sum(page.image.size + page.thumbnail.size for page in other.pages.all())
    check_room_for_bytes(project.owner, pictures + revision.size)
    first = copy_pages(other, to=project)
    plan = revision.plan
    for floor in plan.floors:
        if floor.source:
            floor.source.page += first
    offer_plan(project, plan, Revision.Kind.MERGED)


def copy_pages(project: Project, *, to: Project) -> int:
    """Returns the index that the first has there."""
    first = _reserve_pages(to, project.page_count)
    for page in project.pages.all():
        _add_page(to, first + page.index, (page.width, page.height), content_of(page.image), content_of(page.thumbnail))
    return first


def _reserve_pages(project: Project, count: int) -> int:
    """Returns the index of the first."""
    first = Project.objects.select_for_update().get(pk=project.pk).page_count
    if first + count > MAX_PAGES:
        raise Conflict(f"A project may have at most {MAX_PAGES} pages.")
    project.page_count = first + count
    project.save(update_fields=["page_count", "updated_at"])
    return first


def _add_page(project: Project, index: int, size: tuple[int, int], image: bytes, thumbnail: bytes) -> None:
    page, is_new = project.pages.get_or_create(index=index, width=size[0], height=size[1])
    if is_new:
        count_files(project, len(image) + len(thumbnail))
        page.image.save(f"page-{index}.jpg", ContentFile(image), save=False)
        page.thumbnail.save(f"thumbnail-{index}.jpg", ContentFile(thumbnail))
