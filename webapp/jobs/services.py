"""Every change of a job's state. Each names the state and attempt that it expects, so repeats do nothing."""

from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from ml.recognition.stages import STAGES
from webapp.accounts.models import User
from webapp.backends.durability import without_flushing
from webapp.errors import Conflict
from webapp.jobs import messages
from webapp.jobs.models import Job, Worker
from webapp.jobs.selectors import next_job_id
from webapp.jobs.signals import state_changed
from webapp.projects.models import Project

WORK = ("request", "source", "is_import", "region", "first_page", "page_count")


class Superseded(Exception):
    """The job has moved on without us: it was cancelled, deleted, or given to another worker."""


def queue_job(kind: str, owner: User, project: Project | None = None, **work: Any) -> Job:
    job = Job.objects.create(kind=kind, owner=owner, project=project, **work)
    _after_commit(job)
    return job


@transaction.atomic
def start_recognition(project: Project, **work: Any) -> Job:
    """A project has one at a time, and shows the latest."""
    Project.objects.select_for_update().get(pk=project.pk)
    if Project.objects.filter(pk=project.pk, job__state__in=Job.ACTIVE).exists():
        raise Conflict("This project is being recognised. Wait for that to finish.")
    project.job = job = queue_job(Job.Kind.RECOGNITION, project.owner, project, **work)
    project.save(update_fields=["job", "updated_at"])
    return job


def retry_job(job: Job | None) -> Job:
    """Returns a new job for the same work."""
    if job is None or job.state != Job.State.FAILED:
        raise Conflict("Only work that failed or was cancelled can be tried again.")
    work = {name: getattr(job, name) for name in WORK}
    if job.kind == Job.Kind.RECOGNITION and job.project:
        return start_recognition(job.project, **work)
    return queue_job(job.kind, job.owner, job.project, **work)


def cancel_job(job: Job) -> None:
    """A job that has ended is left as it is. One that is running stops when it next reports."""
    now = timezone.now()
    was_active = Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).update(
        state=Job.State.FAILED, is_cancelled=True, error="This was cancelled.", updated_at=now, finished_at=now
    )
    job.refresh_from_db()
    if was_active:
        _after_commit(job, is_new_state=True)


def claim_next_job(kind: str, worker: Worker) -> Job | None:
    while job_id := next_job_id(kind):
        with suppress(Superseded):
            return claim_job(job_id, worker)
    return None


def claim_job(job_id: int, worker: Worker) -> Job:
    job = Job.objects.select_related("project").filter(pk=job_id, state=Job.State.QUEUED).first()
    if job is None:
        raise Superseded
    with without_flushing():
        _update(job, state=Job.State.RUNNING, worker=worker, attempt=job.attempt + 1, started_at=timezone.now())
    return job


def report_progress(job: Job, progress: float, **details: Any) -> None:
    with without_flushing():
        _update(job, progress=progress, stage_seconds=_stage_seconds(job), **details)


def finish_job(job: Job, **outcome: Any) -> None:
    """Call it first in the transaction that stores the job's work, so that a superseded job stores none."""
    _update(
        job, state=Job.State.DONE, progress=1, finished_at=timezone.now(), stage_seconds=_stage_seconds(job), **outcome
    )


def fail_job(job: Job, error: str) -> None:
    _update(job, state=Job.State.FAILED, error=error, finished_at=timezone.now())


def requeue_job(job: Job) -> None:
    afresh: dict[str, Any] = {"worker": None, "page": 0, "stage": STAGES[0], "progress": 0, "stage_seconds": {}}
    _update(job, state=Job.State.QUEUED, queued_at=timezone.now(), **afresh)


def _stage_seconds(job: Job) -> dict[str, float]:
    """The time since the job's last report belongs to the stage that it reported then."""
    if job.kind != Job.Kind.RECOGNITION or job.is_import or not job.page_count:
        return {}
    seconds = job.stage_seconds.get(job.stage, 0) + (timezone.now() - job.updated_at).total_seconds()
    return {**job.stage_seconds, job.stage: round(seconds, 4)}


def _update(job: Job, **fields: Any) -> None:
    fields["updated_at"] = timezone.now()
    if not Job.objects.filter(pk=job.pk, state=job.state, attempt=job.attempt).update(**fields):
        raise Superseded
    for name, value in fields.items():
        setattr(job, name, value)
    _after_commit(job, is_new_state="state" in fields)


def _after_commit(job: Job, is_new_state: bool = False) -> None:
    # Robust: the change is stored, so a broker that is down must not turn it into an error.
    if job.state == Job.State.QUEUED:
        transaction.on_commit(lambda: messages.send_to_worker(job.kind), robust=True)
    if job.kind == Job.Kind.RECOGNITION:
        is_progress = job.state == Job.State.RUNNING and not is_new_state
        transaction.on_commit(lambda: messages.wake_sockets(job.owner_id, job.project_id, is_progress), robust=True)
    if is_new_state:  # last, since nobody is waiting for the log and the metrics
        transaction.on_commit(partial(state_changed.send_robust, Job, job=copy(job)))
