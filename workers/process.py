"""What each pool process holds: a warm model, and a row that says it is alive."""

import logging
import os
import signal
import threading
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from celery.signals import worker_process_init
from django.conf import settings
from django.db import connection

from ml.recognition.pages import read_pages
from webapp.jobs.models import Worker
from webapp.jobs.recovery import register_worker, report_alive, sweep
from webapp.projects.sample import SAMPLE_PLAN

if TYPE_CHECKING:
    from ml.recognition.pipeline import Recogniser

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Process:
    recogniser: "Recogniser"
    worker: Worker


@cache
def this_process() -> Process:
    # Imported here, after the fork: neither torch's threads nor CUDA survive one.
    from ml.recognition.pipeline import Recogniser

    recogniser = Recogniser.load()
    # The first run is much slower than later ones, so it is not left to the first upload.
    for image in read_pages(SAMPLE_PLAN.read_bytes()):
        recogniser.recognise_page(image)
    worker = register_worker()
    threading.Thread(target=_keep_alive, args=[worker], name="heartbeat", daemon=True).start()
    return Process(recogniser, worker)


@worker_process_init.connect
def _warm_up(**_: Any) -> None:
    try:
        this_process()
    except Exception:
        # Celery would log this and carry on, taking jobs that it cannot do.
        logger.exception("The recognition model could not be loaded.")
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
