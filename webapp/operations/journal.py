"""Notes each job's start and end, in the log and in the metrics' totals."""

import logging
from typing import Any

from webapp.jobs.models import Job
from webapp.operations import tallies
from webapp.operations.logs import about_job
from webapp.operations.models import Tally

logger = logging.getLogger(__name__)


def record(job: Job, **_: Any) -> None:
    facts = {"queue": job.kind, "attempt": job.attempt, "owner": job.owner_id, "project": job.project_id}
    with about_job(job.pk):
        (_record_start if job.state == Job.State.RUNNING else _record_end)(job, facts)


def _record_start(job: Job, facts: dict[str, Any]) -> None:
    wait = max((job.updated_at - job.created_at).total_seconds(), 0)
    facts |= {"event": "started", "wait_seconds": wait}
    logger.info("The %s started, after %.2f s.", job.kind, wait, extra={"facts": facts})
    if job.attempt == 1:
        tallies.add(job.kind, {(Tally.Measure.WAIT, ""): wait})


def _record_end(job: Job, facts: dict[str, Any]) -> None:
    outcome = _outcome(job)
    seconds = max((job.updated_at - (job.started_at or job.updated_at)).total_seconds(), 0)
    facts |= {"event": outcome, "run_seconds": seconds, "stage_seconds": job.stage_seconds}
    reason = f" {job.error}" if outcome == "failed" else ""
    logger.info("The %s ended after %.2f s: %s.%s", job.kind, seconds, outcome, reason, extra={"facts": facts})
    times = {(Tally.Measure.OUTCOME, outcome): 0.0}
    if outcome == "done":
        times[Tally.Measure.RUN, ""] = seconds
        times |= {(Tally.Measure.STAGE, stage): spent for stage, spent in job.stage_seconds.items()}
    tallies.add(job.kind, times)


def _outcome(job: Job) -> str:
    if job.state == Job.State.QUEUED:
        return "interrupted"
    return "cancelled" if job.is_cancelled else str(job.state)
