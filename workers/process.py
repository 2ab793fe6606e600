"""What each pool process holds: warm models for the queues that it serves, and a row that says it is alive."""

import logging
import os
import signal
import threading
import time
from functools import cache
from typing import Any

from celery.signals import worker_process_init
from django.conf import settings
from django.db import connection

from webapp.jobs.models import Worker
from webapp.jobs.recovery import register_worker, report_alive, sweep
from workers.app import app
from workers.runners import warm_up

logger = logging.getLogger(__name__)


@cache
def this_worker() -> Worker:
    kinds = list(app.amqp.queues.consume_from)
    for kind in kinds:
        warm_up(kind)
    worker = register_worker(kinds)
    threading.Thread(target=_keep_alive, args=[worker], name="heartbeat", daemon=True).start()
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
    while True:
        time.sleep(settings.WORKER_HEARTBEAT_SECONDS)
        try:
            report_alive(worker)
            sweep()
        except Exception:
            logger.exception("The heartbeat failed, and will be tried again.")
            connection.close()
