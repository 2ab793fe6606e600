from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from ml.datasets.layers import LAYERS, only
from webapp.accounts.selectors import signed_in_user
from webapp.accounts.throttles import UploadThrottle
from webapp.datasets import submissions
from webapp.datasets.drafts import common_gaps, drafts_of
from webapp.datasets.models import Submission
from webapp.datasets.pictures import labelled_page
from webapp.datasets.selectors import submissions_of
from webapp.datasets.serializers import SubmissionDraftSerializer, SubmissionSerializer, SubmitSerializer
from webapp.errors import ErrorSerializer, validated
from webapp.paging import Paging
from webapp.projects.selectors import whole_revision
from webapp.projects.views.base import OwnProjects


class SubmissionViewSet(OwnProjects):
    throttle_classes = (UploadThrottle,)

    @extend_schema(responses=SubmissionDraftSerializer)
    @action(detail=True)
    def submission(self, request: Request, pk: UUID) -> Response:
        """Whether the plan is offered for training, and the labels that it would give now."""
        project = self.get_object()
        revision = project.revision and whole_revision(project.pk)
        drafts = list(drafts_of(project, revision.plan).values()) if revision else []
        pages = [
            labelled_page(reverse("page-image", args=[pk, d.page.index]), only(d.labels, set(LAYERS) - d.gaps.keys()))
            for d in drafts
        ]
        draft = {
            "submission": submissions_of(project.owner).filter(project=project).first(),
            "revision": revision.number if revision else 0,
            "pages": pages,
            "gaps": common_gaps(drafts),
        }
        return Response(SubmissionDraftSerializer(draft).data)

    @extend_schema(
        request=SubmitSerializer, responses={200: SubmissionSerializer, 400: ErrorSerializer, 409: ErrorSerializer}
    )
    @submission.mapping.put
    def submit(self, request: Request, pk: UUID) -> Response:
        """Offers the plan and its pages for training. Admins can then see and export them."""
        project = self.get_object()
        submissions.submit(project, **validated(SubmitSerializer(data=request.data)))
        return Response(SubmissionSerializer(submissions_of(project.owner).get(project=project)).data)

    @extend_schema(responses={204: None})
    @submission.mapping.delete
    def withdraw(self, request: Request, pk: UUID) -> Response:
        """Takes the plan out of every later data set, and erases a stored export that holds it."""
        submissions.withdraw(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnSubmissionsView(ListAPIView[Submission]):
    """The plans that you have offered for training, the latest first."""

    queryset = Submission.objects.none()  # tells the schema the model
    serializer_class = SubmissionSerializer
    pagination_class = Paging

    def get_queryset(self) -> QuerySet[Submission]:
        return submissions_of(signed_in_user(self.request)).select_related("project").order_by("-submitted_at")
