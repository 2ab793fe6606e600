"""What each pool process holds: a warm model for the queue that it serves, and a row that says it is alive."""

import logging
import os
import signal
import threading
import time
from functools import cache
from typing import Any

from celery.signals import worker_process_init
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import Error, connection

from webapp.housekeeping import tidy
from webapp.jobs.models import Job, Worker
from webapp.jobs.recovery import dismiss_ended, register_worker, release_jobs_of, remind, report_alive, sweep
from webapp.outages import outage_of
from workers.app import app
from workers.runners import warm_up

logger = logging.getLogger(__name__)

busy = threading.Lock()


@cache
def this_worker() -> Worker:
    (kind,) = app.amqp.queues.consume_from
    model = warm_up(kind)
    if settings.S3_BUCKET:
        default_storage.connection  # type: ignore[attr-defined]  # noqa: B018  # making the client takes 0.2 s
    while True:
        try:
            worker = register_worker([kind], crew=app.conf.crew, **model)
            break
        except Error as error:
            _start_afresh(error)
            time.sleep(settings.WORKER_HEARTBEAT_SECONDS)
    threading.Thread(target=_keep_alive, args=[worker], name="heartbeat", daemon=True).start()
    if kind == Job.Kind.EXPORT:
        threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()
        os.nice(10)  # nobody sits waiting for one; last, since on Linux that leaves the other threads as they are
    return worker


@worker_process_init.connect
def _start(**_: Any) -> None:
    try:
        this_worker()
    except Exception:
        # Celery would log this and carry on, taking jobs that it cannot do.
        logger.exception("A model could not be loaded.")
        os.kill(os.getppid(), signal.SIGTERM)


def _keep_alive(worker: Worker) -> None:
    # After a gap in our own heartbeat, the others' silence may have the same cause, so they get time to report.
    in_touch_since = last_beat = time.monotonic()
    waited = 0.0
    while True:
        try:
            report_alive(worker)
            if time.monotonic() - last_beat > settings.WORKER_QUIET_SECONDS / 2:
                in_touch_since = time.monotonic()
            last_beat = time.monotonic()
            if last_beat - in_touch_since > settings.WORKER_QUIET_SECONDS / 2:
                sweep()
            dismiss_ended(Worker.objects.filter(crew=worker.crew))
            _catch_up(worker, waited)
        except Exception as error:
            _start_afresh(error)
        waited = settings.WORKER_HEARTBEAT_SECONDS
        time.sleep(waited)


def _catch_up(worker: Worker, waited: float) -> None:
    if busy.acquire(blocking=False):
        try:
            release_jobs_of(worker)
            remind(worker, waited=waited)
        finally:
            busy.release()


def _keep_house() -> None:
    """Apart from the heartbeat, which must go on while storage hangs."""
    while True:
        time.sleep(2 * settings.WORKER_HEARTBEAT_SECONDS)
        try:
            tidy()
        except Exception as error:
            _start_afresh(error)


def _start_afresh(error: Exception) -> None:
    logger.warning("A worker's chore failed, and will be tried again: %s", error, exc_info=not outage_of(error))
    connection.close()
