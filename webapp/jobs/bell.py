"""Without Redis, workers cannot hint to sockets. They touch the broker's folder, whose time costs no query to read."""

import os
import time
from contextlib import suppress

from django.conf import settings


def ring() -> None:
    now = time.time_ns()  # the system's own stamps are too coarse to tell two rings apart
    with suppress(OSError):  # it is only a hint
        os.utime(settings.BROKER_DIR, ns=(now, now))


def last_ring() -> int | None:
    with suppress(OSError):
        return settings.BROKER_DIR.stat().st_mtime_ns
    return None
