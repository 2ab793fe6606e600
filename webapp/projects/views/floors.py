"""Ways to get more floors for a plan. Each ends in an offer, which the editor takes up or dismisses."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.throttles import UploadThrottle
from webapp.errors import ErrorSerializer, validated
from webapp.jobs.serializers import RegionSerializer
from webapp.projects import services
from webapp.projects.revisions import dismiss_offer
from webapp.projects.serializers import MergeSerializer, ProjectSerializer, UploadSerializer
from webapp.projects.views.base import OwnProjects

RESPONSES = {200: ProjectSerializer, 400: ErrorSerializer, 409: ErrorSerializer}


class FloorViewSet(OwnProjects):
    throttle_classes = (UploadThrottle,)

    @extend_schema(request={"multipart/form-data": UploadSerializer}, responses=RESPONSES)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def files(self, request: Request, pk: UUID) -> Response:
        """Adds a file's pages to the project, and queues their recognition."""
        project = self.get_object()
        services.add_file(project, validated(UploadSerializer(data=request.data))["file"].read())
        return Response(ProjectSerializer(project).data)

    @extend_schema(request=RegionSerializer, responses=RESPONSES)
    @action(detail=True, methods=["post"])
    def recognise(self, request: Request, pk: UUID) -> Response:
        """Queues the recognition of a turned and cropped page."""
        project, region = self.get_object(), validated(RegionSerializer(data=request.data))
        get_object_or_404(project.pages, index=region["page"])
        services.recognise_region(project, region)
        return Response(ProjectSerializer(project).data)

    @extend_schema(request=MergeSerializer, responses=RESPONSES)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: UUID) -> Response:
        """Copies another project's pages, and offers its floors."""
        project, other = self.get_object(), validated(MergeSerializer(data=request.data))["project"]
        services.merge_project(project, get_object_or_404(self.get_queryset(), pk=other))
        return Response(ProjectSerializer(self.get_object()).data)

    @extend_schema(responses={200: ProjectSerializer})
    @action(detail=True, methods=["delete"])
    def offer(self, request: Request, pk: UUID) -> Response:
        """Ends the offer. Its floors stay in the history."""
        project = self.get_object()
        dismiss_offer(project)
        return Response(ProjectSerializer(project).data)
