"""A project's files, which all lie in a folder named by its id."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile

from webapp.projects.models import Project
from webapp.projects.quotas import check_room_for_project


def content_of(stored: FieldFile) -> bytes:
    with stored.open("rb") as file:
        return bytes(file.read())


@contextmanager
def creating(project: Project) -> Iterator[None]:
    """Stores a new project with whatever the block adds to it, or leaves neither rows nor files."""
    try:
        with transaction.atomic():
            check_room_for_project(project.owner)
            project.save()
            yield
    except Exception:
        delete_folder(str(project.id))
        raise


def delete_folder(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)
