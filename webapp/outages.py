"""Tells a service that is away, or a full disk, from a fault in the code, and says so to the client."""

import errno
import json
import logging
import sqlite3
import sys
from typing import NamedTuple

from django.core.files.storage import default_storage
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

logger = logging.getLogger(__name__)


class Outage(NamedTuple):
    status: int
    sentence: str

    @property
    def body(self) -> bytes:
        return json.dumps({"detail": self.sentence}).encode()


DISK_FULL = Outage(507, "The server's disk is full. Ask an admin to free some space, then try again.")
NO_DATABASE = Outage(503, "The server cannot reach its database just now. Try again in a moment.")
NO_STORAGE = Outage(503, "The server cannot use its file storage just now. Try again in a moment.")

SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
SQLITE_AWAY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
POSTGRESQL_FULL, POSTGRESQL_LIMITS = "53100", "54"


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, OperationalError | InterfaceError):
        return _of_database(error.__cause__)
    return NO_STORAGE if isinstance(error, default_storage.outages) else None  # type: ignore[attr-defined]


def _of_database(cause: BaseException | None) -> Outage | None:
    if isinstance(cause, sqlite3.Error):
        code = getattr(cause, "sqlite_errorcode", 0)
        return DISK_FULL if code in SQLITE_FULL else NO_DATABASE if code & 0xFF in SQLITE_AWAY else None
    state = getattr(cause, "sqlstate", None) or ""
    return DISK_FULL if state == POSTGRESQL_FULL else None if state.startswith(POSTGRESQL_LIMITS) else NO_DATABASE


def reported_outage(error: BaseException | None) -> Outage | None:
    """For a request that has met one. Its user gets a sentence, and the log gets the cause."""
    if outage := outage_of(error):
        logger.warning("A request was answered with a %s: %r", outage.status, error)
    return outage


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also hears of what goes wrong in middleware."""
    if outage := reported_outage(sys.exception()):
        return HttpResponse(outage.body, "application/json", outage.status, headers={"Retry-After": "5"})
    return defaults.server_error(request)
