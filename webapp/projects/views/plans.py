from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ml.plan.document import Plan
from webapp import exports
from webapp.errors import Conflict, ErrorSerializer
from webapp.projects.drawing import Drawing, draw
from webapp.projects.models import Project
from webapp.projects.views.base import OwnProjects
from webapp.projects.views.files import AnyAccept, file_response


class PlanViewSet(OwnProjects):
    @extend_schema(responses={200: Plan, 409: ErrorSerializer})
    @action(detail=True)
    def plan(self, request: Request, pk: UUID) -> Response:
        """The current plan document."""
        return Response(_plan(self.get_object()).model_dump(mode="json"))

    @extend_schema(responses={200: Drawing, 409: ErrorSerializer})
    @action(detail=True)
    def drawing(self, request: Request, pk: UUID) -> Response:
        """The shapes and areas that the current plan implies, floor by floor, ready to draw over each page."""
        return Response(draw(_plan(self.get_object())).model_dump(mode="json"))

    @extend_schema(
        parameters=[OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=list(exports.FORMATS))],
        responses={(200, "application/octet-stream"): bytes, 409: ErrorSerializer},
    )
    @action(detail=True, url_path="export/<slug:kind>", content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: UUID, kind: str) -> HttpResponse:
        """Downloads the current plan. OBJ comes with its MTL in a zip."""
        project = self.get_object()
        if kind not in exports.FORMATS:
            raise NotFound(f"There is no such format. Use {', '.join(exports.FORMATS)}.")
        download = exports.download(_plan(project), kind, project.name)
        response = file_response(download.content, download.media_type)
        response["Content-Disposition"] = content_disposition_header(True, download.filename) or ""
        return response


def _plan(project: Project) -> Plan:
    if project.revision is None:
        raise Conflict("This project has no plan yet.")
    return project.revision.plan
