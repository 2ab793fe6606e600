from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.backends.turns import turn_to_save
from webapp.errors import Conflict, ErrorSerializer, validated
from webapp.parsers import PlanParser
from webapp.projects.models import Project, Revision
from webapp.projects.revisions import save_plan
from webapp.projects.selectors import whole_revision
from webapp.projects.serializers import RevisionSerializer, RevisionWithPlanSerializer, SaveSerializer
from webapp.projects.views.base import OwnProjects


class PlanViewSet(OwnProjects):
    parser_classes = (PlanParser,)

    @extend_schema(responses={200: RevisionWithPlanSerializer, 409: ErrorSerializer})
    @action(detail=True)
    def plan(self, request: Request, pk: UUID) -> Response:
        """The current plan document."""
        return Response(RevisionWithPlanSerializer(revision_with_plan(self.get_object())).data)

    @extend_schema(
        request=SaveSerializer,
        responses={200: RevisionSerializer, 400: ErrorSerializer, 409: ErrorSerializer, 413: ErrorSerializer},
    )
    @plan.mapping.put
    def save(self, request: Request, pk: UUID) -> Response:
        """Saves the plan as a new revision, unless `base` is no longer the current one."""
        project = self.get_object()
        with turn_to_save():
            revision = save_plan(project, **validated(SaveSerializer(data=request.data)))
        return Response(RevisionSerializer(revision).data)

    @extend_schema(responses=RevisionSerializer(many=True), operation_id="projects_revisions_list")
    @action(detail=True)
    def revisions(self, request: Request, pk: UUID) -> Response:
        """The history, newest first."""
        revisions = self.get_object().revisions.defer("document").order_by("-number")
        return Response(RevisionSerializer(revisions, many=True).data)

    @extend_schema(responses=RevisionWithPlanSerializer)
    @action(detail=True, url_path="revisions/<int:number>")
    def revision(self, request: Request, pk: UUID, number: int) -> Response:
        """An earlier or offered plan. To restore it, save it."""
        return Response(RevisionWithPlanSerializer(get_object_or_404(self.get_object().revisions, number=number)).data)


def current_revision(project: Project) -> Revision:
    if project.revision is None:
        raise Conflict("This project has no plan yet.")
    return project.revision


def revision_with_plan(project: Project) -> Revision:
    return whole_revision(current_revision(project).project_id)
