from django.db import transaction

from ml.completion.results import Request
from webapp.jobs.models import Job
from webapp.jobs.services import queue_job
from webapp.projects.models import Project

KEPT_PER_PROJECT = 20


@transaction.atomic
def start_completion(project: Project, request: Request) -> Job:
    """A result is only an offer, so old ones are not kept."""
    jobs = project.jobs.filter(kind=Job.Kind.COMPLETION)
    jobs.filter(pk__in=list(jobs.order_by("-pk").values_list("pk", flat=True)[KEPT_PER_PROJECT - 1 :])).delete()
    return queue_job(Job.Kind.COMPLETION, project.owner, project, request=request.model_dump(mode="json"))
