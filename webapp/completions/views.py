from uuid import UUID

import pydantic
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from ml.completion import results
from ml.plan.document import Plan
from webapp.accounts.throttles import CompletionThrottle
from webapp.completions.services import start_completion
from webapp.errors import ErrorSerializer, not_valid
from webapp.jobs.models import Job
from webapp.parsers import PlanParser
from webapp.projects.serializers import PlanField
from webapp.projects.views.base import OwnProjects


@extend_schema_field(results.Completion)  # type: ignore[arg-type]  # its annotation leaves out pydantic models
class CompletionField(serializers.JSONField):
    pass


class CompletionJobSerializer(serializers.ModelSerializer[Job]):
    result = CompletionField(read_only=True, allow_null=True)

    class Meta:
        model = Job
        fields = read_only_fields = ("id", "state", "error", "model_version", "result")


class CompletionViewSet(OwnProjects):
    @extend_schema(request=results.Request, responses={202: CompletionJobSerializer, 400: ErrorSerializer})
    @action(detail=True, methods=["post"], parser_classes=[PlanParser], throttle_classes=[CompletionThrottle])
    def completions(self, request: Request, pk: UUID) -> Response:
        """Queues the completion of a floor. The project's plan is not changed."""
        project = self.get_object()
        try:
            wanted = results.Request.model_validate(request.data)
        except pydantic.ValidationError as error:
            raise not_valid("request", error) from None
        PlanField().to_internal_value(Plan(floors=[wanted.floor]))
        return Response(CompletionJobSerializer(start_completion(project, wanted)).data, status=202)

    @extend_schema(responses={200: CompletionJobSerializer})
    @action(detail=True, url_path="completions/<int:job_id>")
    def completion(self, request: Request, pk: UUID, job_id: int) -> Response:
        """A completion's state, and its alternatives once it is done."""
        job = get_object_or_404(self.get_object().jobs.defer("request"), kind=Job.Kind.COMPLETION, pk=job_id)
        return Response(CompletionJobSerializer(job).data)
