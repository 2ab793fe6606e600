"""A table as lines of JSON. Django's serialisers would not do: they round times, and know only today's models."""

import base64
import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO

from django.db.models import DateTimeField, Model

from webapp.operations.backups.layout import CHUNK_BYTES

ROWS_AT_ONCE = 20  # one may hold a plan of megabytes
MAX_ROW_BYTES = 2**26


def dump(model: type[Model], file: IO[bytes]) -> int:
    count = 0
    for row in model._base_manager.order_by("pk").values().iterator(ROWS_AT_ONCE):
        file.write(json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n")
        count += 1
    return count


def load(model: type[Model], file: IO[bytes]) -> int:
    fields = {field.attname: field for field in model._meta.fields}
    for field in fields.values():
        if isinstance(field, DateTimeField):
            field.auto_now = field.auto_now_add = False
    count = 0
    while lines := list(_some_lines(file)):
        rows = map(json.loads, lines)
        model._base_manager.bulk_create(
            model(**{name: field.to_python(row[name]) for name, field in fields.items()}) for row in rows
        )
        count += len(lines)
    return count


def _some_lines(file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while size < CHUNK_BYTES and (line := file.readline(MAX_ROW_BYTES)):
        if not line.endswith(b"\n"):
            raise ValueError("a row is too long, or cut short")
        size += len(line)
        yield line


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else str(value)
