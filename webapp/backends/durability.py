from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def without_flushing() -> Iterator[None]:
    """For a write that may be lost in a power cut, and so need not wait for the disk. Any later commit flushes it."""
    if connection.in_atomic_block:  # the rest of that transaction may matter
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            _execute("SET LOCAL synchronous_commit = off")
            yield
    else:
        _execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            _execute("PRAGMA synchronous=FULL")


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
