"""Backs up an installation that may be in use, and holds none of its writers up."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from webapp.operations.backups import rows, schema
from webapp.operations.backups.layout import CHUNK_BYTES, MANIFEST, BackupError, Manifest, file_entry, rows_entry

# Not `atomic`, which on SQLite takes the one write lock, and on PostgreSQL sees others' commits.
SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}

Progress = Callable[[list[str]], Iterable[str]]


def back_up(path: Path, progress: Progress = iter) -> Manifest:
    migrations = schema.applied_migrations()
    if not migrations:
        raise BackupError("There is nothing to back up: Floorsmith has never run with this database.")
    if not migrations <= schema.known_migrations():
        raise BackupError("A later release has changed this database. Back it up with that release.")
    with _new_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = _write(archive, migrations, progress)
        archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


def _write(archive: ZipFile, migrations: schema.Migrations, progress: Progress) -> Manifest:
    """Takes the rows from the first snapshot whose files it could all copy. A stored file never changes."""
    tables = schema.tables_after(migrations)
    tried = schema.named_files(tables)
    missing = _copy(archive, progress(sorted(tried)))  # the long part, so it is outside any snapshot
    while True:
        with _snapshot():
            created_at, named = timezone.now(), schema.named_files(tables)
            # A file goes only after its row. So one that went before this snapshot, yet is named in it, is lost.
            if just_deleted := _copy(archive, named - tried):
                tried, missing = tried | named, missing | just_deleted
                continue
            counts = {}
            for table, model in tables.items():
                with archive.open(rows_entry(table), "w", force_zip64=True) as entry:
                    counts[table] = rows.dump(model, entry)
        lost = sorted(named & missing)
        files = len(named) - len(lost)
        return Manifest(created_at=created_at, migrations=migrations, rows=counts, files=files, lost_files=lost)


def _copy(archive: ZipFile, names: Iterable[str]) -> set[str]:
    """Returns those that are not there."""
    missing = set()
    for name in names:
        try:
            stored = default_storage.stream(name)  # type: ignore[attr-defined]
        except FileNotFoundError:
            missing.add(name)
            continue
        # Not deflated, since most are pictures.
        with closing(stored), archive.open(ZipInfo(file_entry(name)), "w", force_zip64=True) as entry:
            shutil.copyfileobj(stored, entry, CHUNK_BYTES)
    return missing


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name only once it is whole and on the disk."""
    if path.exists():
        raise BackupError(f"{path} exists already. Choose another name.")
    with ExitStack() as stack:
        draft = stack.enter_context(NamedTemporaryFile(dir=path.parent, prefix=".", suffix=".part", delete=False))
        stack.callback(Path(draft.name).unlink, missing_ok=True)
        yield draft
        draft.flush()
        os.fsync(draft.fileno())
        Path(draft.name).rename(path)
