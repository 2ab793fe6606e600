from typing import cast
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from ml.plan.units import Units
from webapp.accounts.throttles import SharedThrottle
from webapp.errors import ErrorSerializer, validated
from webapp.exports.options import Options
from webapp.projects import sharing
from webapp.projects.drawings import drawing
from webapp.projects.models import Project
from webapp.projects.selectors import shared_projects
from webapp.projects.serializers import ProjectSerializer, UnitsSerializer
from webapp.projects.views.base import OwnProjects
from webapp.projects.views.files import AnyAccept, file_response
from webapp.projects.views.plans import current_revision


class ShareViewSet(OwnProjects):
    @extend_schema(request=None, responses={200: ProjectSerializer, 409: ErrorSerializer})
    @action(detail=True, methods=["put"])
    def share(self, request: Request, pk: UUID) -> Response:
        """Lets anyone who has the project's `share_path` see its current plan."""
        project = self.get_object()
        sharing.share(project)
        return Response(ProjectSerializer(project).data)

    @extend_schema(responses={200: ProjectSerializer})
    @share.mapping.delete
    def revoke(self, request: Request, pk: UUID) -> Response:
        """Ends the link for good. Sharing again makes another."""
        project = self.get_object()
        sharing.revoke(project)
        return Response(ProjectSerializer(project).data)


class SharedViewSet(GenericViewSet[Project]):
    """Needs no sign-in: the key is the permission. Nothing may be cached, so that revoking takes effect at once."""

    authentication_classes = ()
    permission_classes = (AllowAny,)
    throttle_classes = (SharedThrottle,)
    content_negotiation_class = AnyAccept
    queryset = shared_projects()
    lookup_field, lookup_url_kwarg, lookup_value_converter = "share_key", "key", "slug"

    @extend_schema(responses=sharing.SharedPlan)
    def retrieve(self, request: Request, key: str) -> Response:
        """The floors and rooms of a shared plan."""
        project = self.get_object()
        plan = sharing.shared_plan(project, current_revision(project))
        return Response(plan.model_dump(mode="json"), headers={"Cache-Control": "private, no-cache"})

    @extend_schema(parameters=[UnitsSerializer], responses={(200, "image/svg+xml"): bytes})
    @action(detail=True, url_path="floors/<int:floor>")
    def floor(self, request: Request, key: str, floor: int) -> HttpResponse:
        """The drawing of one floor, counted from 1."""
        project = self.get_object()
        revision = current_revision(project)
        if not 1 <= floor <= revision.floor_count:
            raise NotFound("There is no such floor.")
        units = cast(Units, validated(UnitsSerializer(data=request.query_params)).get("units", project.owner.units))
        svg = drawing(revision, "svg", sharing.drawing_options(project, floor, units))
        return file_response(svg.content, svg.media_type)

    @extend_schema(responses={(200, "model/gltf-binary"): bytes})
    @action(detail=True)
    def model(self, request: Request, key: str) -> HttpResponse:
        """The 3D model of every floor."""
        glb = drawing(current_revision(self.get_object()), "glb", Options())
        return file_response(glb.content, glb.media_type)
