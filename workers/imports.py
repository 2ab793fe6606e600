"""Opens an upload that is a plan already: GeoJSON, or masks."""

from django.db import transaction

from ml.plan.geojson import GeoJSONError
from ml.plan.importing import import_plan
from ml.recognition.pages import InputError
from webapp.jobs.models import Job
from webapp.jobs.services import finish_job
from webapp.projects.limits import check_editable
from webapp.projects.models import Project, Revision
from webapp.projects.revisions import offer_plans
from webapp.projects.storage import content_of


def open_plan(job: Job, project: Project) -> None:
    try:
        as_given, tidied = import_plan(content_of(job.source))
    except GeoJSONError as error:
        raise InputError(str(error)) from None
    plans = {Revision.Kind.IMPORTED: as_given} | ({Revision.Kind.TIDIED: tidied} if tidied else {})
    for plan in plans.values():
        check_editable(plan)
        for floor in plan.floors:
            floor.source = None  # its picture did not come with it, and none of the project's pages is that picture
    with transaction.atomic():
        finish_job(job)
        offer_plans(project, list(plans.items()))
