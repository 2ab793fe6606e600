"""Opens an archive that anyone may have written. Its names are only ever looked up, never used as paths."""

import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pydantic

from ml.plan.document import Plan
from ml.plan.limits import check_limits
from ml.recognition.pages import MAX_BYTES, InputError
from webapp.projects.archives.manifest import MANIFEST, Manifest
from webapp.projects.limits import MAX_ARCHIVE_BYTES, MAX_PLAN_BYTES

MAX_MANIFEST_BYTES = MAX_DIRECTORY_BYTES = 2**20
# A stored plan spells out the defaults that the save may have left out.
MAX_DOCUMENT_BYTES = 4 * MAX_PLAN_BYTES
TOO_LARGE = f"This archive is too large: the limit is {MAX_ARCHIVE_BYTES // 2**20} MB, unpacked."
NOT_OURS = "This zip file is not a Floorsmith project archive. Unpack it, and add the plans that are in it."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError, struct.error)


class DamagedArchive(InputError):
    def __init__(self, how: str = "it is cut short or corrupt") -> None:
        super().__init__(f"This project archive is damaged: {how}.")


class Archive:
    """Opening one checks all that can be checked without unpacking more than its manifest."""

    def __init__(self, file: IO[bytes]) -> None:
        _check_directory(file)
        with _as_damage():
            self._zip = zipfile.ZipFile(file)
        self.unpacked_bytes = sum(entry.file_size for entry in self._zip.infolist())
        if self.unpacked_bytes > MAX_ARCHIVE_BYTES:
            raise InputError(TOO_LARGE)
        if MANIFEST not in self._zip.namelist():
            raise InputError(NOT_OURS)
        self._check_entry(MANIFEST, MAX_MANIFEST_BYTES)
        try:
            self.manifest = Manifest.model_validate_json(self.read(MANIFEST))
        except pydantic.ValidationError as error:
            if any(problem["loc"] == ("format_version",) for problem in error.errors()):
                raise InputError("This archive is from a newer Floorsmith. Update this one to import it.") from None
            raise DamagedArchive(f"{MANIFEST} is not valid") from None
        documents = {revision.file for revision in self.manifest.revisions}
        for name in self.manifest.files:
            self._check_entry(name, MAX_DOCUMENT_BYTES if name in documents else MAX_BYTES)

    def read(self, name: str) -> bytes:
        entry = self._zip.getinfo(name)
        # With no size, zipfile would inflate all that is there before it cut the result to the stated size.
        with _as_damage(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)

    def plan(self, name: str) -> Plan:
        try:
            plan = Plan.model_validate_json(self.read(name))
            check_limits(plan)
        except ValueError:
            raise DamagedArchive("one of its plans is not valid") from None
        return plan

    def _check_entry(self, name: str, most_bytes: int) -> None:
        try:
            entry = self._zip.getinfo(name)
        except KeyError:
            raise DamagedArchive("a file that it lists is missing") from None
        # zipfile puts no bound on what the other methods inflate.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DamagedArchive("it is packed by a method other than deflate")
        if entry.file_size > most_bytes:
            raise InputError(f"A file in this archive is too large: its limit is {most_bytes // 2**20} MB.")


def _check_directory(file: IO[bytes]) -> None:
    """zipfile reads the whole directory on opening, which takes minutes if it lists millions of empty files."""
    size = file.seek(0, os.SEEK_END)
    if size > MAX_ARCHIVE_BYTES:
        raise InputError(TOO_LARGE)
    # Ours end in a plain end record of 22 bytes: no comment after it, and no Zip64 locator of 20 before it.
    file.seek(max(0, size - 42))
    locator, signature, directory_bytes, comment_bytes = struct.unpack("<4s16x4s8xI4xH", file.read(42).rjust(42, b"\0"))
    if signature != b"PK\x05\x06" or comment_bytes:
        raise DamagedArchive
    if locator == b"PK\x06\x07" or directory_bytes > MAX_DIRECTORY_BYTES:
        raise InputError(NOT_OURS)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS:
        raise DamagedArchive from None
