"""What a backup holds: a manifest, a file of rows for each table, and the stored files that the rows name."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

MANIFEST = "manifest.json"
CHUNK_BYTES = 2**20


class BackupError(Exception):
    """In words for whoever runs the command."""


class Manifest(BaseModel):
    format: Literal[1] = 1
    created_at: datetime
    migrations: set[tuple[str, str]]  # these say which tables and columns the rows have
    rows: dict[str, int]  # by table
    files: int
    lost_files: list[str]  # named by a row, but missing from the storage already


def rows_entry(table: str) -> str:
    return f"rows/{table}.jsonl"


def file_entry(name: str) -> str:
    return f"files/{name}"
