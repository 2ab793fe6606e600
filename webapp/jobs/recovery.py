"""Keeps track of which workers are alive, and rescues the jobs of those that are not."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from webapp.backends.durability import without_flushing
from webapp.jobs import messages
from webapp.jobs.models import Job, Worker
from webapp.jobs.selectors import live_workers
from webapp.jobs.services import Superseded, fail_job, requeue_job

GAVE_UP = "This was interrupted each time that it was tried."
MOST_REMINDERS = 100


def over_time(job: Job) -> str:
    return f"The {job.kind} was stopped at its limit of {settings.JOB_SECONDS[job.kind]} seconds."


def register_worker(kinds: Sequence[str] = Job.Kind.values, **about: str) -> Worker:
    here = {"host": socket.gethostname(), "pid": os.getpid()}
    return Worker.objects.create(kinds=kinds, seen_at=timezone.now(), **here, **about)


def report_alive(worker: Worker) -> None:
    """Also puts the row back if a sweep removed it, as happens after a laptop has slept."""
    worker.seen_at = timezone.now()
    with without_flushing():
        worker.save()


def sweep() -> None:
    """Dismisses the workers that have gone quiet."""
    dismiss(Worker.objects.exclude(pk__in=live_workers()))


def dismiss_ended(workers: QuerySet[Worker]) -> None:
    """Of these, the ones on this host whose process is gone: there is no need to wait and see."""
    here = workers.filter(host=socket.gethostname())
    dismiss(Worker.objects.filter(pk__in=[worker.pk for worker in here if not _is_running(worker.pid)]))


def dismiss(workers: QuerySet[Worker]) -> None:
    for worker in workers:
        for job in worker.jobs.filter(state=Job.State.RUNNING):
            # Alive to the limit and then killed: the job hangs, and would hang again.
            if job.started_at and worker.seen_at - job.started_at >= timedelta(seconds=settings.JOB_SECONDS[job.kind]):
                with suppress(Superseded):
                    fail_job(job, over_time(job))
        worker.delete()
    release_jobs_of(None)


def release_jobs_of(worker: Worker | None) -> None:
    """For a worker that is doing none of them. It has one only if it could not store how that ended."""
    for job in Job.objects.filter(state=Job.State.RUNNING, worker=worker).order_by("pk"):
        with suppress(Superseded):
            if job.attempt < settings.JOB_MAX_ATTEMPTS:
                requeue_job(job)
            else:
                fail_job(job, GAVE_UP)


def remind(idle: Worker, *, waited: float) -> None:
    """A job that waits beside an idle worker has lost its message, or a busy worker is holding that."""
    waiting = Job.objects.filter(state=Job.State.QUEUED, queued_at__lte=timezone.now() - timedelta(seconds=waited))
    for kind in idle.kinds:
        for _ in range(waiting.filter(kind=kind)[:MOST_REMINDERS].count()):
            messages.send_to_worker(kind)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
