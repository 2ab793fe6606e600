"""Ways to get more floors for a plan. Each ends in an offer, which the editor takes up or dismisses."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.throttles import UploadThrottle
from webapp.errors import ErrorSerializer
from webapp.jobs.serializers import RegionSerializer
from webapp.jobs.services import start_recognition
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
        project, form = self.get_object(), UploadSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        services.add_file(project, form.validated_data["file"].read())
        return Response(ProjectSerializer(project).data)

    @extend_schema(request=RegionSerializer, responses=RESPONSES)
    @action(detail=True, methods=["post"])
    def recognise(self, request: Request, pk: UUID) -> Response:
        """Queues the recognition of a turned and cropped page."""
        project, form = self.get_object(), RegionSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        get_object_or_404(project.pages, index=form.validated_data["page"])
        start_recognition(project, region=form.validated_data)
        return Response(ProjectSerializer(project).data)

    @extend_schema(request=MergeSerializer, responses=RESPONSES)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: UUID) -> Response:
        """Copies another project's pages, and offers its floors."""
        project, form = self.get_object(), MergeSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        services.merge_project(project, get_object_or_404(self.get_queryset(), pk=form.validated_data["project"]))
        return Response(ProjectSerializer(self.get_object()).data)

    @extend_schema(responses={200: ProjectSerializer})
    @action(detail=True, methods=["delete"])
    def offer(self, request: Request, pk: UUID) -> Response:
        """Ends the offer. Its floors stay in the history."""
        project = self.get_object()
        dismiss_offer(project)
        return Response(ProjectSerializer(project).data)
