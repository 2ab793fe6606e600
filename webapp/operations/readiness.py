"""Whether this web process can reach the services that it needs."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from redis import Redis

from webapp.accounts.models import Installation

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 2

_asker = ThreadPoolExecutor(1, "readiness")
_lock = threading.Lock()
_asking: Future[bool] | None = None


def services_answer() -> bool:
    """Callers share a round that is under way, so neither a silent service nor a flood of probes piles anything up."""
    global _asking
    with _lock:
        if _asking is None or _asking.done():
            _asking = _asker.submit(_ask_all)
        asking = _asking
    try:
        return asking.result(PATIENCE_SECONDS)
    except TimeoutError:
        logger.warning("Not ready: a service has not answered within %s seconds.", PATIENCE_SECONDS)
        return False


def _ask_all() -> bool:
    for name, ask in (("the database", _ask_database), ("Redis", _ask_redis), ("the storage", _ask_storage)):
        try:
            ask()
        except Exception as error:
            logger.warning("Not ready: %s failed with %r.", name, error)
            return False
    return True


def _ask_database() -> None:
    try:
        Installation.objects.exists()
    finally:
        connection.close()


def _ask_redis() -> None:
    if settings.REDIS_URL:
        waits = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
        with Redis.from_url(settings.REDIS_URL, **waits) as client:
            client.ping()


def _ask_storage() -> None:
    # Asking after one file would not tell a missing bucket from a missing file.
    with suppress(FileNotFoundError):
        default_storage.listdir("no-such-folder")
