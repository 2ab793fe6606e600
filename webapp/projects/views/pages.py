from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from webapp.accounts.selectors import signed_in_user
from webapp.projects.models import Page
from webapp.projects.selectors import pages_of
from webapp.projects.views.files import AnyAccept, stored_jpeg

CACHE = "max-age=86400"


@extend_schema(responses={(200, "image/jpeg"): bytes})
class PageViewSet(GenericViewSet[Page]):
    queryset = Page.objects.none()  # tells the schema the model
    lookup_field = "index"
    lookup_value_converter = "int"
    content_negotiation_class = AnyAccept

    def get_queryset(self) -> QuerySet[Page]:
        return pages_of(signed_in_user(self.request)).filter(project=self.kwargs["project_id"])

    @action(detail=True)
    def image(self, request: Request, project_id: UUID, index: int) -> HttpResponse:
        """The page, upright, at most 4096 pixels a side."""
        return stored_jpeg(self.get_object().image, CACHE)

    @action(detail=True)
    def thumbnail(self, request: Request, project_id: UUID, index: int) -> HttpResponse:
        """The page, at most 640 pixels a side."""
        return stored_jpeg(self.get_object().thumbnail, CACHE)
