"""Where a data set's files go."""

import shutil
import tarfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

Target = Callable[[str, IO[bytes], int], None]  # takes a file's path, its content and its size


def folder_target(folder: Path) -> Target:
    def put(path: str, content: IO[bytes], size: int) -> None:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("wb") as file:
            shutil.copyfileobj(content, file)

    return put


def tar_target(archive: tarfile.TarFile, folder: str) -> Target:
    """Not a zip, whose index would have to stay in memory until the end."""

    def put(path: str, content: IO[bytes], size: int) -> None:
        entry = tarfile.TarInfo(f"{folder}/{path}")
        entry.size, entry.mtime = size, int(time.time())
        archive.addfile(entry, content)
        archive.members.clear()  # type: ignore[attr-defined]

    return put
