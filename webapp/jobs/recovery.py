"""Keeps track of which workers are alive, and rescues the jobs of those that are not."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from webapp.jobs.models import Job, Worker
from webapp.jobs.selectors import live_workers
from webapp.jobs.services import Superseded, fail_job, requeue_job

GAVE_UP = "This was interrupted each time that it was tried."


def register_worker(kinds: Sequence[str] = Job.Kind.values) -> Worker:
    return Worker.objects.create(host=socket.gethostname(), kinds=kinds, seen_at=timezone.now())


def report_alive(worker: Worker) -> None:
    """Also puts the row back if a sweep removed it, as happens after a laptop has slept."""
    worker.seen_at = timezone.now()
    worker.save()


def sweep() -> None:
    Worker.objects.exclude(pk__in=live_workers()).delete()
    jobs = Job.objects.order_by("pk")
    for job in jobs.filter(state=Job.State.RUNNING, worker=None):
        with suppress(Superseded):
            if job.attempt < settings.JOB_MAX_ATTEMPTS:
                requeue_job(job)
            else:
                fail_job(job, GAVE_UP)
    # A job that waits while a worker for its kind has had nothing to do has lost its message.
    long_ago = timezone.now() - timedelta(seconds=settings.WORKER_QUIET_SECONDS)
    waiting = jobs.filter(state=Job.State.QUEUED, queued_at__lt=long_ago)
    if waiting.exists():
        busy = Job.objects.filter(state=Job.State.RUNNING) | Job.objects.filter(updated_at__gt=long_ago)
        idle_kinds = {kind for worker in live_workers().exclude(jobs__in=busy) for kind in worker.kinds}
        for job in waiting.filter(kind__in=idle_kinds):
            with suppress(Superseded):
                requeue_job(job)


def recover_after_restart() -> None:
    """This host's workers are known to be gone, with the messages that they held: no need to wait and see."""
    Worker.objects.filter(host=socket.gethostname()).delete()
    sweep()
    for job in Job.objects.filter(state=Job.State.QUEUED).order_by("pk"):
        with suppress(Superseded):
            requeue_job(job)
