from dataclasses import replace
from pathlib import PurePosixPath
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.fields import BooleanField
from rest_framework.request import Request
from rest_framework.views import APIView

from ml.plan.document import Plan
from webapp import exports
from webapp.accounts.selectors import signed_in_user
from webapp.accounts.throttles import ExportThrottle, ModelThrottle
from webapp.branding.choices import ChoicesSerializer, chosen
from webapp.branding.selectors import export_options
from webapp.errors import ErrorSerializer, validated
from webapp.exports.options import Options
from webapp.exports.preview import preview
from webapp.parsers import PlanParser
from webapp.projects.serializers import BuildSerializer
from webapp.projects.views.base import OwnProjects
from webapp.projects.views.files import AnyAccept, file_response
from webapp.projects.views.plans import revision_with_plan

KIND = OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=list(exports.FORMATS))


class ExportViewSet(OwnProjects):
    throttle_classes = (ExportThrottle,)

    @extend_schema(
        parameters=[KIND, ChoicesSerializer],
        responses={(200, "application/octet-stream"): bytes, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    @action(detail=True, url_path="export/<slug:kind>", content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: UUID, kind: str) -> HttpResponse:
        """Downloads the current plan. What the query leaves out comes from the account's branding and the project."""
        plan, name, options = self._order(kind)
        download = exports.download(plan, kind, name, options)
        filename = PurePosixPath(download.filename)
        if request.query_params.get("unbranded") in BooleanField.TRUE_VALUES:
            filename = filename.with_stem(f"{filename.stem} (unbranded)")
        response = file_response(download.content, download.media_type)
        response["Content-Disposition"] = content_disposition_header(True, str(filename)) or ""
        return response

    @extend_schema(
        parameters=[KIND, ChoicesSerializer],
        responses={(200, "image/svg+xml"): bytes, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    @action(detail=True, url_path="export/<slug:kind>/preview", content_negotiation_class=AnyAccept)
    def preview(self, request: Request, pk: UUID, kind: str) -> HttpResponse:
        """An SVG of what the export shows: the drawing itself, a PDF's first page, or the plan alone."""
        plan, _, options = self._order(kind)
        return file_response(preview(plan, kind, options), "image/svg+xml")

    def _order(self, kind: str) -> tuple[Plan, str, Options]:
        project = self.get_object()
        if kind not in exports.FORMATS:
            raise NotFound(f"There is no such format. Use {', '.join(exports.FORMATS)}.")
        saved = replace(export_options(signed_in_user(self.request)), address=project.address or project.name)
        return revision_with_plan(project).plan, project.name, chosen(saved, self.request.query_params)


class ModelView(APIView):
    parser_classes = (PlanParser,)
    throttle_classes = (ModelThrottle,)
    content_negotiation_class = AnyAccept

    @extend_schema(request=BuildSerializer, responses={(200, "model/gltf-binary"): bytes, 400: ErrorSerializer})
    def post(self, request: Request) -> HttpResponse:
        """The GLB export of any plan. Nothing is stored, so the 3D view need not wait for a save."""
        download = exports.download(validated(BuildSerializer(data=request.data))["plan"], "glb", "plan")
        return file_response(download.content, download.media_type)
