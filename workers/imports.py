"""Opens an upload that is a plan already: GeoJSON, or masks."""

from django.db import transaction

from ml.plan.geojson import GeoJSONError
from ml.plan.importing import import_plan
from ml.plan.limits import check_limits
from ml.recognition.pages import InputError
from webapp.jobs.models import Job
from webapp.jobs.services import finish_job
from webapp.projects.limits import MAX_PLAN_BYTES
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
        try:
            check_limits(plan)
        except ValueError as error:
            raise InputError(str(error)) from None
        if len(plan.model_dump_json().encode()) > MAX_PLAN_BYTES:  # no edit of it could be saved
            raise InputError(f"This plan is too large to edit: the limit is {MAX_PLAN_BYTES // 2**20} MB. Split it up.")
        for floor in plan.floors:
            floor.source = None  # its picture did not come with it, and none of the project's pages is that picture
    with transaction.atomic():
        finish_job(job)
        offer_plans(project, list(plans.items()))
