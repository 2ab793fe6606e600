from contextlib import suppress
from functools import partial
from pathlib import PurePath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from PIL import Image

from ml.recognition.pages import inspect_file
from webapp.accounts.models import User
from webapp.errors import Conflict
from webapp.jobs.services import Superseded, start_recognition
from webapp.projects.display import DISPLAY_SIDE, THUMBNAIL_SIDE, jpeg_copy
from webapp.projects.models import NAME_LENGTH, Project, Revision
from webapp.projects.revisions import offer_plan
from webapp.projects.sample import SAMPLE_PLAN

MAX_PROJECT_PAGES = 300
UNTITLED = "Untitled plan"


def create_project(*, owner: User, filename: str, data: bytes) -> Project:
    """Raises InputError for a file that cannot be read, and then stores nothing."""
    project = Project(owner=owner, name=" ".join(PurePath(filename).stem.replace("_", " ").split())[:NAME_LENGTH])
    project.name = project.name or UNTITLED
    try:
        with transaction.atomic():
            project.save()
            add_file(project, data)
    except Exception:
        _delete_files(str(project.id))
        raise
    return project


def create_blank_project(*, owner: User) -> Project:
    return Project.objects.create(owner=owner, name=UNTITLED)


@transaction.atomic
def add_file(project: Project, data: bytes) -> None:
    pages = inspect_file(data).pages
    first = _reserve_pages(project, pages)
    start_recognition(project, source=ContentFile(data, f"source-{first}"), first_page=first, page_count=pages)


def create_sample_project(*, owner: User) -> Project:
    return create_project(owner=owner, filename="Sample plan.png", data=SAMPLE_PLAN.read_bytes())


def rename_project(project: Project, **words: str) -> None:
    """Changes its `name`, its `address` or both."""
    for field, text in words.items():
        setattr(project, field, text)
    project.save(update_fields=[*words, "updated_at"])


@transaction.atomic
def delete_project(project: Project) -> None:
    transaction.on_commit(partial(_delete_files, str(project.id)))
    project.delete()


def store_page(project: Project, index: int, image: Image.Image) -> None:
    if project.pages.filter(index=index).exists():
        return
    copies = jpeg_copy(image, DISPLAY_SIDE), jpeg_copy(image, THUMBNAIL_SIDE)
    # The lock keeps a deletion from passing between the check and the files.
    with transaction.atomic():
        if not Project.objects.select_for_update().filter(pk=project.pk).exists():
            raise Superseded
        _add_page(project, index, image.size, *copies)


@transaction.atomic
def merge_project(project: Project, other: Project) -> None:
    """Copies the other's pages, and offers its floors."""
    if other.revision is None:
        raise Conflict("That project has no plan yet.")
    first = _reserve_pages(project, other.page_count)
    for page in other.pages.all():
        with page.image.open("rb") as image, page.thumbnail.open("rb") as thumbnail:
            _add_page(project, first + page.index, (page.width, page.height), image.read(), thumbnail.read())
    plan = other.revision.plan
    for floor in plan.floors:
        if floor.source:
            floor.source.page += first
    offer_plan(project, plan, Revision.Kind.MERGED)


def _reserve_pages(project: Project, count: int) -> int:
    """Returns the index of the first."""
    first = Project.objects.select_for_update().get(pk=project.pk).page_count
    if first + count > MAX_PROJECT_PAGES:
        raise Conflict(f"A project may have at most {MAX_PROJECT_PAGES} pages.")
    project.page_count = first + count
    project.save(update_fields=["page_count", "updated_at"])
    return first


def _add_page(project: Project, index: int, size: tuple[int, int], image: bytes, thumbnail: bytes) -> None:
    page, is_new = project.pages.get_or_create(index=index, width=size[0], height=size[1])
    if is_new:
        page.image.save(f"page-{index}.jpg", ContentFile(image), save=False)
        page.thumbnail.save(f"thumbnail-{index}.jpg", ContentFile(thumbnail))


def _delete_files(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)
