"""Fills an empty installation from a backup: with all of it, or none."""

import io
import re
import shutil
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction

from webapp.accounts.models import User
from webapp.jobs.models import Worker
from webapp.jobs.selectors import live_workers
from webapp.operations.backups import rows, schema
from webapp.operations.backups.layout import CHUNK_BYTES, MANIFEST, BackupError, Manifest, file_entry, rows_entry
from webapp.operations.backups.writing import Progress
from webapp.preparing import prepare, prepare_data_folder

MAX_MANIFEST_BYTES = 2**26
FILES_AT_ONCE = 16
FILE_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)+", re.ASCII)
# What zipfile, json, pydantic, the fields and the database raise on bad content.
SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(KeyError, TypeError, ValueError, OverflowError, ValidationError, DataError, IntegrityError),
)


def restore(path: Path, progress: Progress = iter) -> Manifest:
    _prepare_if_empty()
    known = schema.known_migrations()
    with _opened(path) as archive:
        with archive.open(MANIFEST) as entry:
            manifest = Manifest.model_validate_json(entry.read(MAX_MANIFEST_BYTES))
        if not manifest.migrations <= known:
            raise BackupError("A later release of Floorsmith made this backup. Restore it with that release.")
        tables = schema.tables_after(manifest.migrations)
        if tables.keys() != manifest.rows.keys() or not schema.is_whole(manifest.migrations):
            raise ValueError("its tables are not those of any release")
        try:
            schema.migrate_to(manifest.migrations)
            with _all_or_nothing() as stored:
                _check_no_accounts()  # again, since this may have waited for another restore
                _load_rows(archive, manifest, tables)
                _store_all(archive, progress(sorted(schema.named_files(tables) - set(manifest.lost_files))), stored)
        finally:
            schema.migrate_to(known)
    Worker.objects.all().delete()  # so the sweep hands their jobs to the new ones
    return manifest


def _prepare_if_empty() -> None:
    prepare_data_folder()
    _check_no_accounts()
    prepare()
    if _has_files(""):
        raise BackupError("This installation's storage has files already. Restore into an empty one.")
    if live_workers().exists():
        raise BackupError("Workers are running here, or were a moment ago. Stop Floorsmith, and try again.")


def _check_no_accounts() -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise BackupError("This installation has accounts already. Restore into an empty one.")


def _has_files(folder: str) -> bool:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        return bool(files) or any(_has_files(f"{folder}{name}/") for name in folders)
    return False


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            files = [entry for entry in archive.infolist() if entry.filename.startswith(file_entry(""))]
            is_packed = any(entry.compress_type != ZIP_STORED for entry in files)
            if is_packed or sum(entry.file_size for entry in files) > path.stat().st_size:
                raise ValueError("its files are not stored at their own size")
            yield archive
    except SIGNS_OF_DAMAGE as error:
        reason = str(error).partition("\n")[0][:200]
        raise BackupError(f"{path} is damaged, or is no backup of Floorsmith: {reason!r}.") from error


@contextmanager
def _all_or_nothing() -> Iterator[list[str]]:
    """The block lists each file before it stores it."""
    stored: list[str] = []
    try:
        with transaction.atomic():
            yield stored
    except BaseException:
        for name in stored:
            default_storage.delete(name)
        raise


def _load_rows(archive: ZipFile, manifest: Manifest, tables: schema.Tables) -> None:
    for model in tables.values():
        model._base_manager.all().delete()  # what an idle server or a migration has left
    for table, model in tables.items():
        with io.BufferedReader(archive.open(rows_entry(table))) as entry:  # type: ignore[type-var]
            if rows.load(model, entry) != manifest.rows[table]:
                raise ValueError(f"{table} has the wrong number of rows")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _store_all(archive: ZipFile, names: Iterable[str], stored: list[str]) -> None:
    """Several at once, since each mostly waits for a disk or a network."""
    with ThreadPoolExecutor(FILES_AT_ONCE) as threads:
        storing: deque[Future[None]] = deque()
        for name in names:
            storing.append(threads.submit(_store, name, _unpacked(archive, name), stored))
            if len(storing) > FILES_AT_ONCE:
                storing.popleft().result()
        for last in storing:
            last.result()


def _unpacked(archive: ZipFile, name: str) -> IO[bytes]:
    """A copy: S3's client seeks about, and zipfile checks the checksum only of what it reads in order."""
    if not FILE_NAME.fullmatch(name):
        raise ValueError(f"no stored file can be called {name}")
    with archive.open(file_entry(name)) as entry:
        copy = SpooledTemporaryFile(CHUNK_BYTES)  # noqa: SIM115
        shutil.copyfileobj(entry, copy)
    return copy


def _store(name: str, content: IO[bytes], stored: list[str]) -> None:
    stored.append(name)
    with content:
        if (given := default_storage.save(name, File(content))) != name:
            stored.append(given)
            raise ValueError(f"two files are called {name}")
