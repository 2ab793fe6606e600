from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from webapp.accounts.selectors import signed_in_user
from webapp.paging import Paging
from webapp.projects.models import Project
from webapp.projects.selectors import projects_of, with_details


class OwnProjects(GenericViewSet[Project]):
    """Another user's project is a 404, the same as one that does not exist."""

    queryset = Project.objects.none()  # tells the schema the model
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Project]:
        return projects_of(signed_in_user(self.request))


class ProjectPaging(Paging):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        """Finds the page in an index, and only then joins other tables, so that the last is as quick as the first."""
        ids: list[Any] = super().paginate_queryset(queryset.values_list("pk", flat=True), request, view) or []
        projects = with_details(Project.objects.all()).in_bulk(ids)
        return [projects[pk] for pk in ids if pk in projects]
