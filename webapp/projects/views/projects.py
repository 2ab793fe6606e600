from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.mixins import RetrieveModelMixin
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.selectors import signed_in_user
from webapp.accounts.throttles import UploadThrottle
from webapp.errors import ErrorSerializer, validated
from webapp.jobs.services import cancel_job, retry_job
from webapp.parsers import SmallJSONParser
from webapp.projects import services
from webapp.projects.archives.importing import start_import
from webapp.projects.bin import move_to_bin
from webapp.projects.copies import duplicate_project
from webapp.projects.drawings import THUMBNAIL, drawing
from webapp.projects.models import Project, Revision
from webapp.projects.selectors import find_projects
from webapp.projects.serializers import NewProjectSerializer, ProjectSerializer, RenameSerializer, SearchSerializer
from webapp.projects.sources import is_archive
from webapp.projects.views.base import OwnProjects, ProjectPaging
from webapp.projects.views.files import AnyAccept, file_response

UPLOAD = extend_schema(
    request={"multipart/form-data": NewProjectSerializer},
    responses={201: ProjectSerializer, 400: ErrorSerializer, 409: ErrorSerializer, 413: ErrorSerializer},
)


@extend_schema_view(retrieve=extend_schema(description="A project, with the state of its recognition."))
class ProjectViewSet(RetrieveModelMixin, OwnProjects):
    serializer_class = ProjectSerializer
    pagination_class = ProjectPaging
    parser_classes = (SmallJSONParser, MultiPartParser)
    throttle_classes = (UploadThrottle,)

    @extend_schema(parameters=[SearchSerializer])
    def list(self, request: Request) -> Response:
        """Your projects."""
        search = validated(SearchSerializer(data=request.query_params))
        page = self.paginate_queryset(find_projects(signed_in_user(request), **search))
        return self.get_paginated_response(ProjectSerializer(page, many=True).data)

    @UPLOAD
    def create(self, request: Request) -> Response:
        """Uploads a file as a new project, and queues its recognition or its import."""
        form, owner = validated(NewProjectSerializer(data=request.data)), signed_in_user(request)
        if is_archive(form["file"]):
            return _created(start_import(owner=owner, **form))
        file = form.pop("file")
        return _created(services.create_project(owner=owner, filename=file.name, data=file.read(), **form))

    @UPLOAD
    @action(detail=False, methods=["post"], url_path="import")
    def import_archive(self, request: Request) -> Response:
        """Uploads a project archive, which may be larger than other files."""
        form = validated(NewProjectSerializer(data=request.data))
        return _created(start_import(owner=signed_in_user(request), **form))

    @extend_schema(request=None, responses={201: ProjectSerializer})
    @action(detail=False, methods=["post"])
    def sample(self, request: Request) -> Response:
        """Starts a project from the bundled sample plan."""
        return _created(services.create_sample_project(owner=signed_in_user(request)))

    @extend_schema(request=None, responses={201: ProjectSerializer})
    @action(detail=False, methods=["post"])
    def blank(self, request: Request) -> Response:
        """Starts a project with no file, to draw in."""
        return _created(services.create_blank_project(owner=signed_in_user(request)))

    @extend_schema(request=None, responses={201: ProjectSerializer, 409: ErrorSerializer})
    @action(detail=True, methods=["post"])
    def duplicate(self, request: Request, pk: UUID) -> Response:
        """Copies a project with its files and history. The copy is not shared."""
        return _created(duplicate_project(self.get_object()))

    @extend_schema(
        request={"application/json": RenameSerializer}, responses={200: ProjectSerializer, 400: ErrorSerializer}
    )
    def partial_update(self, request: Request, pk: UUID) -> Response:
        """Changes a project's name, its address or both."""
        project = self.get_object()
        services.rename_project(project, **validated(RenameSerializer(data=request.data, partial=True)))
        return Response(ProjectSerializer(project).data)

    def destroy(self, request: Request, pk: UUID) -> Response:
        """Moves a project to the bin."""
        move_to_bin(Project.objects.filter(pk=self.get_object().pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={200: ProjectSerializer, 409: ErrorSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: UUID) -> Response:
        """Queues again a recognition that failed or was cancelled."""
        retry_job(self.get_object().job)
        return Response(ProjectSerializer(self.get_object()).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], throttle_classes=[])
    def cancel(self, request: Request, pk: UUID) -> Response:
        """Stops the recognition, unless it has ended."""
        if job := self.get_object().job:
            cancel_job(job)
        return Response(ProjectSerializer(self.get_object()).data)

    @extend_schema(responses={(200, "image/jpeg"): bytes})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def thumbnail(self, request: Request, pk: UUID) -> HttpResponse:
        """A small drawing of the first floor, also of a project in the bin."""
        current = signed_in_user(request).projects.filter(pk=pk).values("revision")
        revision = get_object_or_404(Revision.objects.defer("document"), pk__in=current, room_count__gt=0)
        picture = drawing(revision, "jpg", THUMBNAIL)
        return file_response(picture.content, picture.media_type, cache="max-age=86400")


def _created(project: Project) -> Response:
    return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)
