"""Every change of a job's state. Each names the state and attempt that it expects, so repeats do nothing."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from ml.recognition.stages import STAGES, Stage
from webapp.errors import Conflict
from webapp.jobs import messages
from webapp.jobs.models import Job, Worker
from webapp.projects.models import Project


class Superseded(Exception):
    """The job has moved on without us: it was deleted, or given to another worker."""


@transaction.atomic
def start_job(project: Project, **work: Any) -> Job:
    Project.objects.select_for_update().get(pk=project.pk)
    if project.jobs.filter(state__in=Job.ACTIVE).exists():
        raise Conflict("This project is being recognised. Wait for that to finish.")
    project.job = job = Job.objects.create(project=project, **work)
    project.save(update_fields=["job", "updated_at"])
    _after_commit(job)
    return job


def retry_job(project: Project) -> Job:
    job = project.job
    if job is None or job.state != Job.State.FAILED:
        raise Conflict("Only a recognition that failed can be tried again.")
    return start_job(
        project, source=job.source, region=job.region, first_page=job.first_page, page_count=job.page_count
    )


def claim_job(job_id: int, worker: Worker) -> Job:
    job = Job.objects.select_related("project").filter(pk=job_id, state=Job.State.QUEUED).first()
    if job is None:
        raise Superseded
    _update(job, state=Job.State.RUNNING, worker=worker, attempt=job.attempt + 1)
    return job


def report_progress(job: Job, page: int, stage: Stage) -> None:
    pages_done = page + STAGES.index(stage) / len(STAGES)
    _update(job, page=page, stage=stage, progress=pages_done / job.page_count)


def finish_job(job: Job, skipped_pages: list[int]) -> None:
    _update(job, state=Job.State.DONE, progress=1, skipped_pages=skipped_pages)


def fail_job(job: Job, error: str) -> None:
    _update(job, state=Job.State.FAILED, error=error)


def requeue_job(job: Job) -> None:
    _update(job, state=Job.State.QUEUED, queued_at=timezone.now(), worker=None, page=0, stage=STAGES[0], progress=0)


def _update(job: Job, **fields: Any) -> None:
    fields["updated_at"] = timezone.now()
    if not Job.objects.filter(pk=job.pk, state=job.state, attempt=job.attempt).update(**fields):
        raise Superseded
    for name, value in fields.items():
        setattr(job, name, value)
    _after_commit(job)


def _after_commit(job: Job) -> None:
    # Robust: the change is stored, so a broker that is down must not turn it into an error.
    if job.state == Job.State.QUEUED:
        transaction.on_commit(lambda: messages.send_to_worker(job), robust=True)
    transaction.on_commit(lambda: messages.wake_sockets(job.project), robust=True)
