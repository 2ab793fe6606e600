from django.db.models import QuerySet
from rest_framework.viewsets import GenericViewSet

from webapp.accounts.selectors import signed_in_user
from webapp.projects.models import Project
from webapp.projects.selectors import projects_of


class OwnProjects(GenericViewSet[Project]):
    """Another user's project is a 404, the same as one that does not exist."""

    queryset = Project.objects.none()  # tells the schema the model
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Project]:
        return projects_of(signed_in_user(self.request))
