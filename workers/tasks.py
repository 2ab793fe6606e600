import logging
import time

from django.conf import settings

from webapp.jobs.messages import TASK
from webapp.jobs.recovery import release_jobs_of
from webapp.jobs.services import claim_next_job
from webapp.operations.logs import about_job
from webapp.outages import outage_of
from workers.app import app
from workers.memory import Trimmer
from workers.process import busy, this_worker
from workers.runners import run_job

logger = logging.getLogger(__name__)

_trimmer = Trimmer()


@app.task(name=TASK)
def take_job(kind: str) -> None:
    worker = this_worker()
    with busy:
        try:
            release_jobs_of(worker)
            if job := claim_next_job(kind, worker):
                with about_job(job.pk):
                    run_job(job)
        except Exception as error:
            if not outage_of(error):
                raise
            # The pause keeps a short outage from using up a job's attempts.
            logger.warning("A service is away, so the %s will be tried again: %s", kind, error)
            time.sleep(settings.WORKER_HEARTBEAT_SECONDS)
    _trimmer.trim()
