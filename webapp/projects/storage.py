"""A project's files, which all lie in a folder named by its id."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.utils import timezone

from webapp.projects.models import Discarded, Project
from webapp.projects.quotas import check_room_for_project

NOTE_DUE = timedelta(minutes=1)  # ample to begin the transaction, which holds the note from then on


def content_of(stored: FieldFile) -> bytes:
    with stored.open("rb") as file:
        return bytes(file.read())


@contextmanager
def creating(project: Project) -> Iterator[None]:
    """Stores a new project with whatever the block adds to it, or leaves neither rows nor files."""
    # Noted beforehand, since a process that is killed cannot clean up. The note goes when the project comes.
    note = Discarded.objects.create(path=f"{project.id}/", due_at=timezone.now() + NOTE_DUE)
    noted = Discarded.objects.filter(pk=note.pk)
    try:
        with transaction.atomic():
            noted.delete()
            check_room_for_project(project.owner)
            project.save()
            yield
    except Exception:
        # Not if the note has gone: then the commit went through, and only its answer was lost.
        with suppress(Exception):
            if noted.update(due_at=timezone.now()):
                delete_folder(str(project.id))
                noted.delete()
        raise


def delete_folder(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)
