"""The two formats of the log. Neither prints a secret, or lets text that a user wrote start a line."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

SECRETS = re.compile(
    r"""
      (?<=/share/)[\w-]{16,} | (?<=/shared/)[\w-]{16,}  # a share link's key
    | (?<=://)[^\s/]*(?=@)                              # the password in a service's address
    | (?<=\S\?)[^\s"]+                                  # a query, which may hold what someone searched for
    | (?<=DETAIL:\ ).+                                  # the row that PostgreSQL quotes in an error
    """,
    re.VERBOSE,
)

_job_id: ContextVar[int | None] = ContextVar("job_id", default=None)


@contextmanager
def about_job(job_id: int) -> Iterator[None]:
    """Puts the id on every line that the block logs, a library's too."""
    token = _job_id.set(job_id)
    try:
        yield
    finally:
        _job_id.reset(token)


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        job = f" [job {job_id}]" if (job_id := _job_id.get()) else ""
        text = f"{self.formatTime(record)} {record.levelname} {record.name}{job}: {record.getMessage()}"
        if record.exc_info:
            text += f"\n{self.formatException(record.exc_info)}"
        # Only an entry's first line starts at the margin.
        return "\n    ".join(map(_printable, _without_secrets(text).splitlines()))


class JSONFormatter(logging.Formatter):
    """Of a record's `extra`, it takes only `facts`: libraries put whole requests there."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _without_secrets(record.getMessage()),
            **getattr(record, "facts", {}),
        }
        if job_id := _job_id.get():
            entry["job"] = job_id
        if record.exc_info:
            entry["traceback"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(entry, default=str)


def _without_secrets(text: str) -> str:
    return SECRETS.sub("***", text)


def _printable(line: str) -> str:
    """A terminal would obey a control character."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
