from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from webapp.accounts.models import User
from webapp.accounts.selectors import signed_in_user
from webapp.datasets import checks, selectors
from webapp.datasets.models import Batch, Inspection
from webapp.datasets.pictures import labelled_page
from webapp.datasets.serializers import (
    BatchWithSampleSerializer,
    ChecksSerializer,
    ComparisonSerializer,
    StartBatchSerializer,
    VerdictSerializer,
)
from webapp.errors import ErrorSerializer, validated
from webapp.projects.views.files import AnyAccept, stored_jpeg

REFUSALS = {403: ErrorSerializer, 409: ErrorSerializer}


class ChecksView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses=ChecksSerializer, operation_id="datasets_batches_list")
    def get(self, request: Request) -> Response:
        """Whose plans wait for a second check, and the open and recent batches."""
        overview = {
            "sample": settings.REVIEW_SAMPLE,
            "most_wrong": settings.REVIEW_MOST_WRONG,
            "waiting": selectors.owners_waiting(),
            "batches": selectors.recent_batches(),
        }
        return Response(ChecksSerializer(overview).data)

    @extend_schema(request=StartBatchSerializer, responses={201: BatchWithSampleSerializer, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Makes a batch of another account's waiting plans, and draws its sample."""
        owner = get_object_or_404(User, pk=validated(StartBatchSerializer(data=request.data))["owner"])
        return _batch_response(checks.start_batch(owner, signed_in_user(request)).pk, status.HTTP_201_CREATED)


class BatchView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses={200: BatchWithSampleSerializer, 403: ErrorSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """A batch, with the verdicts on its sample."""
        checks.refuse_own(get_object_or_404(Batch, pk=pk).owner_id, signed_in_user(request))
        return _batch_response(pk)


class ConclusionView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(request=None, responses={200: BatchWithSampleSerializer, **REFUSALS})
    def post(self, request: Request, pk: int) -> Response:
        """Accepts the batch, or returns it to its owner if too much of the sample is wrong."""
        checks.conclude(get_object_or_404(Batch, pk=pk), signed_in_user(request))
        return _batch_response(pk)


class InspectionView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses={200: ComparisonSerializer, 403: ErrorSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """The machine's result and the correction, for each page of a plan."""
        inspection = get_object_or_404(Inspection, pk=pk)
        checks.refuse_own(inspection.batch.owner_id, signed_in_user(request))
        pages = [
            labelled_page(reverse("sheet-image", args=[sheet.pk]), sheet.labels, sheet.machine)
            for sheet in selectors.offered_sheets().filter(submission__inspection=inspection)
        ]
        return Response(ComparisonSerializer({"pages": pages}).data)

    @extend_schema(request=VerdictSerializer, responses={200: BatchWithSampleSerializer, **REFUSALS})
    def put(self, request: Request, pk: int) -> Response:
        """Gives or changes the verdict on a plan of the sample."""
        inspection = get_object_or_404(Inspection, pk=pk)
        checks.judge(inspection, signed_in_user(request), **validated(VerdictSerializer(data=request.data)))
        return _batch_response(inspection.batch_id)


class SheetImageView(APIView):
    permission_classes = (IsAdminUser,)
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/jpeg"): bytes})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A submitted page. Admins see no other page of another account."""
        sheet = get_object_or_404(selectors.offered_sheets().only("page"), pk=pk)
        return stored_jpeg(sheet.page.image)


def _batch_response(pk: int, code: int = status.HTTP_200_OK) -> Response:
    batch = selectors.batches().get(pk=pk)
    sample = selectors.sample_of(batch)
    data = {"batch": batch, "sample": sample, "is_over_limit": selectors.is_over_limit(batch, sample)}
    return Response(BatchWithSampleSerializer(data).data, code)
