from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from webapp.jobs.models import Job, Worker


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - timedelta(seconds=settings.WORKER_QUIET_SECONDS))


def workers_by_kind() -> dict[str, int]:
    counts = Counter(kind for worker in live_workers() for kind in worker.kinds)
    return {kind: counts[kind] for kind in Job.Kind.values}


def next_job_id(kind: str) -> int | None:
    """Users take turns, so that one's batch does not hold up another's single job."""
    started = Job.objects.filter(owner=OuterRef("owner"), kind=kind, started_at__isnull=False)
    last_turn = Subquery(started.order_by("-started_at").values("started_at")[:1])
    queued = Job.objects.filter(state=Job.State.QUEUED, kind=kind).alias(last_turn=last_turn)
    return queued.order_by(F("last_turn").asc(nulls_first=True), "pk").values_list("pk", flat=True).first()
