"""The frontend's page, and the facts that it needs from the server."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ml.plan.room_styles import ROOM_STYLES
from ml.recognition.pages import MAX_BYTES

# The component library writes its theme into a <style> element.
POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'"


class RoomStyleSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    colour = serializers.CharField()


class ConfigSerializer(serializers.Serializer[Any]):
    max_upload_bytes = serializers.IntegerField()
    room_styles = serializers.DictField(child=RoomStyleSerializer(), help_text="By room type.")


class ConfigView(APIView):
    @extend_schema(responses=ConfigSerializer)
    def get(self, request: Request) -> Response:
        """The upload limit, and each room type's name and colour."""
        return Response(ConfigSerializer({"max_upload_bytes": MAX_BYTES, "room_styles": ROOM_STYLES}).data)


@require_safe
@never_cache
def frontend(request: HttpRequest) -> HttpResponse:
    try:
        page = (settings.FRONTEND_DIR / "index.html").read_bytes()
    except FileNotFoundError:
        return HttpResponse("The web app has not been built. Start Floorsmith with ./run.", "text/plain", status=503)
    return HttpResponse(page, headers={"Content-Security-Policy": POLICY})
