"""Everyone's jobs, and the workers. The queues cost only their active jobs, however many have ended."""

from dataclasses import dataclass

from django.db.models import Count, Min, OuterRef, QuerySet, Subquery
from django.utils import timezone

from webapp.jobs.models import Job, Worker
from webapp.jobs.selectors import live_workers, workers_by_kind


@dataclass
class Queue:
    kind: str
    workers: int
    queued: int = 0
    running: int = 0
    oldest_wait_seconds: float = 0


def queues() -> list[Queue]:
    found = {kind: Queue(kind, workers) for kind, workers in workers_by_kind().items()}
    active = Job.objects.filter(state__in=Job.ACTIVE).values_list("kind", "state")
    for kind, state, count, oldest in active.annotate(Count("pk"), Min("created_at")):
        if state == Job.State.RUNNING:
            found[kind].running = count
        else:
            found[kind].queued = count
            found[kind].oldest_wait_seconds = max((timezone.now() - oldest).total_seconds(), 0)
    return list(found.values())


def workers() -> QuerySet[Worker]:
    running = Job.objects.filter(worker=OuterRef("pk"), state=Job.State.RUNNING)
    return live_workers().annotate(job=Subquery(running.values("pk")[:1])).order_by("host", "pk")


def jobs() -> QuerySet[Job]:
    return Job.objects.select_related("owner", "worker", "project").defer("request", "result")


def can_retry(job: Job) -> bool:
    """Nobody still waits for a failed completion, and a data set is exported again from its own page."""
    project = job.project
    return bool(job.state == Job.State.FAILED and project and project.job_id == job.pk and not project.binned_at)
