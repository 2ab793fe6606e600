from django.db import transaction

from webapp.errors import Conflict
from webapp.jobs.models import Job
from webapp.jobs.services import retry_job
from webapp.operations.selectors import can_retry, jobs
from webapp.projects.models import Project


@transaction.atomic
def retry_for_owner(job: Job) -> Job:
    """Returns the new job."""
    # Read again under the project's lock, since its owner may be moving on or binning it.
    is_there = job.project_id and Project.objects.select_for_update().filter(pk=job.project_id).exists()
    if not (is_there and can_retry(job := jobs().get(pk=job.pk))):
        raise Conflict("Only a project's latest recognition can be tried again here, and only if it failed.")
    return retry_job(job)
