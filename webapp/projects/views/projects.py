from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.mixins import DestroyModelMixin, ListModelMixin, RetrieveModelMixin
from rest_framework.pagination import CursorPagination
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.selectors import signed_in_user
from webapp.errors import ErrorSerializer
from webapp.jobs.services import retry_job
from webapp.projects import services
from webapp.projects.models import Project
from webapp.projects.serializers import ProjectSerializer, RenameSerializer, UploadSerializer
from webapp.projects.views.base import OwnProjects


class NewestFirst(CursorPagination):
    ordering = "-created_at"
    page_size = 60


@extend_schema_view(
    list=extend_schema(description="Your projects, newest first."),
    retrieve=extend_schema(description="A project, with the state of its recognition."),
    destroy=extend_schema(description="Deletes a project and its files for good."),
)
class ProjectViewSet(ListModelMixin, RetrieveModelMixin, DestroyModelMixin, OwnProjects):
    serializer_class = ProjectSerializer
    pagination_class = NewestFirst
    parser_classes = (JSONParser, MultiPartParser)

    @extend_schema(
        request={"multipart/form-data": UploadSerializer},
        responses={201: ProjectSerializer, 400: ErrorSerializer, 413: ErrorSerializer},
    )
    def create(self, request: Request) -> Response:
        """Uploads a file as a new project, and queues its recognition."""
        form = UploadSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        file = form.validated_data["file"]
        project = services.create_project(owner=signed_in_user(request), filename=file.name, data=file.read())
        return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)

    @extend_schema(request=None, responses={201: ProjectSerializer})
    @action(detail=False, methods=["post"])
    def sample(self, request: Request) -> Response:
        """Starts a project from the bundled sample plan."""
        project = services.create_sample_project(owner=signed_in_user(request))
        return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)

    @extend_schema(request=None, responses={201: ProjectSerializer})
    @action(detail=False, methods=["post"])
    def blank(self, request: Request) -> Response:
        """Starts a project with no file, to draw in."""
        project = services.create_blank_project(owner=signed_in_user(request))
        return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)

    @extend_schema(
        request={"application/json": RenameSerializer}, responses={200: ProjectSerializer, 400: ErrorSerializer}
    )
    def partial_update(self, request: Request, pk: UUID) -> Response:
        """Changes a project's name, its address or both."""
        project = self.get_object()
        form = RenameSerializer(data=request.data, partial=True)
        form.is_valid(raise_exception=True)
        services.rename_project(project, **form.validated_data)
        return Response(ProjectSerializer(project).data)

    @extend_schema(request=None, responses={200: ProjectSerializer, 409: ErrorSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: UUID) -> Response:
        """Queues a recognition that failed again."""
        project = self.get_object()
        retry_job(project.job)
        return Response(ProjectSerializer(self.get_object()).data)

    def perform_destroy(self, instance: Project) -> None:
        services.delete_project(instance)
