from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.views import APIView

from webapp import exports
from webapp.accounts.selectors import signed_in_user
from webapp.branding.selectors import export_options
from webapp.errors import ErrorSerializer
from webapp.projects.serializers import BuildSerializer
from webapp.projects.views.base import OwnProjects
from webapp.projects.views.files import AnyAccept, file_response
from webapp.projects.views.plans import PlanParser, current_revision


class ExportViewSet(OwnProjects):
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
        options = export_options(signed_in_user(request))
        download = exports.download(current_revision(project).plan, kind, project.name, options)
        response = file_response(download.content, download.media_type)
        response["Content-Disposition"] = content_disposition_header(True, download.filename) or ""
        return response


class ModelView(APIView):
    parser_classes = (PlanParser,)
    content_negotiation_class = AnyAccept

    @extend_schema(request=BuildSerializer, responses={(200, "model/gltf-binary"): bytes, 400: ErrorSerializer})
    def post(self, request: Request) -> HttpResponse:
        """The GLB export of any plan. Nothing is stored, so the 3D view need not wait for a save."""
        form = BuildSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        download = exports.download(form.validated_data["plan"], "glb", "plan")
        return file_response(download.content, download.media_type)
