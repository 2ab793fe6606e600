"""Finds the code for each kind of job, and turns what goes wrong in it into words for the user.

A runner is a module with `run(job)`, which ends by calling `finish_job`, and perhaps `warm_up()`, which each pool
process calls once before it takes a job, and whose result has a `version` and a `device`. Runners are imported after
the fork, since neither torch's threads nor CUDA survive one.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.db import connection

from ml.recognition.pages import InputError
from webapp.jobs.models import Job
from webapp.jobs.recovery import over_time
from webapp.jobs.services import Superseded, fail_job
from webapp.loading import loading
from webapp.outages import DISK_FULL, outage_of

logger = logging.getLogger(__name__)

RUNNERS: dict[str, str] = {
    Job.Kind.RECOGNITION: "workers.recognition",
    Job.Kind.COMPLETION: "workers.completion",
    Job.Kind.EXPORT: "workers.datasets",
}


def warm_up(kind: str) -> dict[str, str]:
    """Returns what the worker's row says of the model."""
    with loading():
        runner = import_module(RUNNERS[kind])
    if not hasattr(runner, "warm_up"):
        return {}
    model = runner.warm_up()
    return {"device": model.device, "model_version": model.version}


def run_job(job: Job, run: Callable[[Job], None] | None = None) -> None:
    """Runs a claimed job, by default with its kind's runner. Raises if the job is worth another attempt."""
    try:
        (run or import_module(RUNNERS[job.kind]).run)(job)
    except Superseded:
        pass
    except Exception as error:
        if outage_of(error) not in (None, DISK_FULL) and job.attempt < settings.JOB_MAX_ATTEMPTS:
            raise
        if not isinstance(error, InputError):
            logger.exception("Job %s failed.", job.pk)
        connection.close_if_unusable_or_obsolete()
        job.state = Job.State.RUNNING  # a finish that was rolled back has left its mark on this copy
        with suppress(Superseded):
            fail_job(job, _reason(job, error))


def _reason(job: Job, error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SoftTimeLimitExceeded):
        return over_time(job)
    if outage := outage_of(error):
        return outage.sentence
    return f"Something went wrong on the server during the {job.kind}. Its log has the details."
