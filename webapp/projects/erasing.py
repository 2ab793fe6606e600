"""Storage cannot join a transaction. So what is to be erased is noted in one, and tried until it has gone."""

import logging
import time
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from webapp.projects.models import Discarded
from webapp.projects.storage import erase

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=1)


def discard(paths: Iterable[str]) -> None:
    """Call it in the transaction that deletes their rows. A folder's path ends in a slash."""
    Discarded.objects.bulk_create(Discarded(path=path, due_at=timezone.now()) for path in paths)


def erase_discarded(seconds: float = 0.5) -> None:
    """Stops after that time, or when storage fails. The workers' housekeeping does the rest."""
    deadline = time.monotonic() + seconds
    due = Discarded.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    while time.monotonic() < deadline and (discarded := due.first()):
        # Put off first, so that other processes pass it by, and one that always fails holds up no other.
        if not due.filter(pk=discarded.pk).update(due_at=timezone.now() + RETRY_AFTER):
            continue
        try:
            erase(discarded.path)
        except Exception:
            logger.exception("%s could not be erased, and will be tried again.", discarded.path)
            return
        discarded.delete()
