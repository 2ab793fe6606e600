from django.db import transaction

from ml.completion.results import Request
from webapp.jobs.models import Job
from webapp.jobs.services import queue_job
from webapp.projects.models import Project

KEPT_PER_ACCOUNT = 200


@transaction.atomic
def start_completion(project: Project, request: Request) -> Job:
    """A result is only an offer, so old ones are not kept."""
    jobs = project.owner.jobs.filter(kind=Job.Kind.COMPLETION)
    spare = list(jobs.order_by("-pk").values_list("pk", flat=True)[KEPT_PER_ACCOUNT - 1 :])
    jobs.filter(pk__in=spare).only("pk").delete()
    return queue_job(Job.Kind.COMPLETION, project.owner, project, request=request.model_dump(mode="json"))
