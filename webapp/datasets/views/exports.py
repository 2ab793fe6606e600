from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ml.datasets.figures import Statistics
from webapp.accounts.selectors import signed_in_user
from webapp.datasets import exporting, selectors
from webapp.datasets.serializers import DatasetSerializer, StartExportSerializer
from webapp.errors import ErrorSerializer, validated
from webapp.projects.storage import chunks_of
from webapp.projects.views.files import AnyAccept
from webapp.streaming import streamed_download


class StatisticsView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses=Statistics)
    def get(self, request: Request) -> Response:
        """Of every submitted plan that has not been found wrong or returned."""
        return Response(selectors.statistics().model_dump(mode="json"))


class ExportView(APIView):
    permission_classes = (IsAdminUser,)

    @extend_schema(responses=DatasetSerializer)
    def get(self, request: Request) -> Response:
        """How many plans there are to export, and the progress of the latest export."""
        return _dataset_response()

    @extend_schema(request=StartExportSerializer, responses={202: DatasetSerializer, 409: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Queues an export, which replaces the last."""
        exporting.start_export(signed_in_user(request), **validated(StartExportSerializer(data=request.data)))
        return _dataset_response(status.HTTP_202_ACCEPTED)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Cancels the export, or deletes its file."""
        exporting.discard_export()
        return Response(status=status.HTTP_204_NO_CONTENT)


class ExportFileView(APIView):
    permission_classes = (IsAdminUser,)
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/x-tar"): bytes, 404: ErrorSerializer})
    def get(self, request: Request) -> StreamingHttpResponse:
        """The exported data set."""
        export = selectors.latest_export()
        if not export or not selectors.is_downloadable(export):
            raise NotFound("There is no data set to download. Export one first.")
        name = f"{exporting.FOLDER_IN_ARCHIVE}-{export.job.created_at.date()}.tar"
        response = streamed_download(chunks_of(export.file), name, "application/x-tar")
        response["Content-Length"] = export.size
        return response


def _dataset_response(code: int = status.HTTP_200_OK) -> Response:
    checked, every = (selectors.exportable(has_unchecked=has_unchecked).count() for has_unchecked in (False, True))
    dataset = {"checked": checked, "unchecked": every - checked, "export": selectors.latest_export()}
    return Response(DatasetSerializer(dataset).data, code)
