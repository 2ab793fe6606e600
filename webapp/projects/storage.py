"""A project's files, which all lie in a folder named by its id."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.utils import timezone

from webapp.projects.models import Discarded, Project
from webapp.projects.quotas import check_room_for_project

CHUNK_BYTES = 2**20


def content_of(stored: FieldFile) -> bytes:
    return b"".join(chunks_of(stored))


def chunks_of(stored: FieldFile) -> Iterator[bytes]:
    """Raises at once if the file cannot be had, and reads it as it is asked for."""
    file = stored.storage.stream(stored.name)  # type: ignore[attr-defined]

    def read() -> Iterator[bytes]:
        with closing(file):
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    return read()


@contextmanager
def creating(project: Project) -> Iterator[None]:
    """Stores a new project with whatever the block adds to it, or leaves neither rows nor files."""
    with erased_unless_kept(f"{project.id}/") as keep, transaction.atomic():
        keep()
        check_room_for_project(project.owner)
        project.save()
        yield


@contextmanager
def erased_unless_kept(path: str, seconds: float = 60) -> Iterator[Callable[[], object]]:
    """For a file or folder about to be stored. Call what this yields within that time, in the transaction of its row.

    The path is noted for erasing beforehand, since a process that is killed cannot clean up.
    """
    note = Discarded.objects.create(path=path, due_at=timezone.now() + timedelta(seconds=seconds))
    noted = Discarded.objects.filter(pk=note.pk)
    try:
        yield noted.delete
    except Exception:
        # Not if the note has gone: then the commit went through, and only its answer was lost.
        with suppress(Exception):
            if noted.update(due_at=timezone.now()):
                erase(path)
                noted.delete()
        raise


def erase(path: str) -> None:
    """A folder's path ends in a slash."""
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(path)[1] if path.endswith("/") else ():
            default_storage.delete(path + name)
        default_storage.delete(path.removesuffix("/"))
