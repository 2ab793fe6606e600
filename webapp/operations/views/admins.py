"""What admins see of the workers and of everyone's jobs."""

import re

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.mixins import ListModelMixin
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from webapp.errors import ErrorSerializer, validated
from webapp.jobs.models import Job
from webapp.jobs.services import cancel_job
from webapp.operations import selectors
from webapp.operations.serializers import JobFilterSerializer, JobRecordSerializer, OverviewSerializer
from webapp.operations.services import retry_for_owner


class OverviewView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses=OverviewSerializer)
    def get(self, request: Request) -> Response:
        """Each queue's length, and the workers that are alive."""
        return Response(OverviewSerializer({"queues": selectors.queues(), "workers": selectors.workers()}).data)


class NewestFirst(CursorPagination):
    """Needs no count of all jobs."""

    ordering = "-id"
    page_size = 25

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and not re.fullmatch("[0-9]{1,18}", str(cursor.position or 0)):
            raise NotFound(self.invalid_cursor_message)
        return cursor


@extend_schema_view(list=extend_schema(description="Everyone's jobs, newest first.", parameters=[JobFilterSerializer]))
class JobViewSet(ListModelMixin, GenericViewSet[Job]):
    permission_classes = (IsAdminUser,)
    serializer_class = JobRecordSerializer
    pagination_class = NewestFirst
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Job]:
        return selectors.jobs().filter(**validated(JobFilterSerializer(data=self.request.query_params)))

    @extend_schema(request=None, responses={201: JobRecordSerializer, 409: ErrorSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Queues a new job for a recognition that failed or was cancelled."""
        return Response(JobRecordSerializer(retry_for_owner(self.get_object())).data, status.HTTP_201_CREATED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Stops a job, unless it has ended."""
        cancel_job(job := self.get_object())
        return Response(JobRecordSerializer(job).data)
