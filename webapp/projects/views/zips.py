from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from webapp import exports
from webapp.accounts.selectors import signed_in_user
from webapp.accounts.throttles import ExportThrottle, ZipThrottle
from webapp.errors import ErrorSerializer, validated
from webapp.exports.names import file_stem
from webapp.projects.archives.manifest import EXTENSION
from webapp.projects.archives.writing import archive_files
from webapp.projects.bundles import bundle_files
from webapp.projects.selectors import find_projects
from webapp.projects.serializers import SearchSerializer
from webapp.projects.views.base import OwnProjects
from webapp.projects.views.exports import KIND
from webapp.projects.views.files import AnyAccept
from webapp.streaming import streamed_download, zipped

# Not application/zip, to which some browsers would add their own extension.
ARCHIVE_TYPE = "application/octet-stream"


class ZipViewSet(OwnProjects):
    content_negotiation_class = AnyAccept

    @extend_schema(
        parameters=[SearchSerializer, KIND],
        responses={(200, "application/zip"): bytes, 400: ErrorSerializer, 404: ErrorSerializer},
    )
    @action(detail=False, url_path="zip/<slug:kind>", throttle_classes=[ZipThrottle])
    def zip(self, request: Request, kind: str) -> StreamingHttpResponse:
        """Downloads in one format every project that the list would show for the same query."""
        if kind not in exports.FORMATS:
            raise NotFound("There is no such format.")
        user, search = signed_in_user(request), validated(SearchSerializer(data=request.query_params))
        ids = list(find_projects(user, **search).values_list("pk", flat=True))
        if not ids:
            raise NotFound("No project matches.")
        return streamed_download(zipped(bundle_files(user, ids, kind)), f"Floor plans ({kind}).zip", "application/zip")

    @extend_schema(responses={(200, ARCHIVE_TYPE): bytes, 409: ErrorSerializer})
    @action(detail=True, throttle_classes=[ExportThrottle])
    def archive(self, request: Request, pk: UUID) -> StreamingHttpResponse:
        """Downloads the whole project, to keep or to upload to another installation."""
        project = self.get_object()
        return streamed_download(zipped(archive_files(project)), file_stem(project.name) + EXTENSION, ARCHIVE_TYPE)
