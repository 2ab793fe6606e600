import os
from pathlib import Path
from typing import IO, Any

from django.core.files.storage import FileSystemStorage


class Folder(FileSystemStorage):
    """A file is whole and on the disk before a row can name it, or it is not there at all."""

    outages = ()

    def prepare(self) -> None:
        Path(self.location).mkdir(parents=True, exist_ok=True)

    def stream(self, name: str) -> IO[bytes]:
        return Path(self.path(name)).open("rb")

    def _save(self, name: str, content: Any) -> str:
        try:
            name = str(super()._save(name, content))  # type: ignore[misc]
            path = Path(self.path(name))
            for written in (path, path.parent, path.parent.parent):
                _flush(written)
        except OSError:
            Path(self.path(name)).unlink(missing_ok=True)
            raise
        return name


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
