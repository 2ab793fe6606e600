from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.selectors import signed_in_user
from webapp.errors import ErrorSerializer, validated
from webapp.projects import bin
from webapp.projects.models import Project
from webapp.projects.selectors import bin_of
from webapp.projects.serializers import ChosenSerializer, ProjectSerializer
from webapp.projects.views.base import OwnProjects, ProjectPaging

CHOSEN = extend_schema(request=ChosenSerializer, responses={204: None, 400: ErrorSerializer})


@extend_schema_view(list=extend_schema(description="Your deleted projects, the last deleted first."))
class BinViewSet(ListModelMixin, OwnProjects):
    serializer_class = ProjectSerializer
    pagination_class = ProjectPaging

    def get_queryset(self) -> QuerySet[Project]:
        return bin_of(signed_in_user(self.request)).order_by("-binned_at", "-id")

    @CHOSEN
    def create(self, request: Request) -> Response:
        """Moves projects to the bin."""
        ids = validated(ChosenSerializer(data=request.data))["ids"]
        bin.move_to_bin(signed_in_user(request).projects.filter(pk__in=ids))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @CHOSEN
    @action(detail=False, methods=["post"])
    def restore(self, request: Request) -> Response:
        """Takes projects out of the bin."""
        bin.restore(self.get_queryset().filter(pk__in=validated(ChosenSerializer(data=request.data))["ids"]))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def destroy(self, request: Request, pk: UUID) -> Response:
        """Deletes a project and its files for good."""
        bin.delete_for_good(self.get_queryset().filter(pk=self.get_object().pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def empty(self, request: Request) -> Response:
        """Deletes everything in the bin for good."""
        bin.delete_for_good(self.get_queryset())
        return Response(status=status.HTTP_204_NO_CONTENT)
