from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from webapp.accounts.selectors import signed_in_user
from webapp.accounts.throttles import UploadThrottle
from webapp.branding import logos
from webapp.branding.selectors import branding_of
from webapp.branding.serializers import BrandingSerializer, LogoSerializer
from webapp.branding.services import save_branding
from webapp.errors import ErrorSerializer, validated
from webapp.projects.views.files import AnyAccept, file_response


class BrandingView(APIView):
    serializer_class = BrandingSerializer

    def get(self, request: Request) -> Response:
        """How this account's exports look."""
        return Response(BrandingSerializer(branding_of(signed_in_user(request))).data)

    @extend_schema(responses={200: BrandingSerializer, 400: ErrorSerializer})
    def patch(self, request: Request) -> Response:
        """Changes the fields that you send."""
        changes = validated(BrandingSerializer(data=request.data, partial=True))
        return Response(BrandingSerializer(save_branding(signed_in_user(request), **changes)).data)


class LogoView(APIView):
    parser_classes = (MultiPartParser,)
    throttle_classes = (UploadThrottle,)
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/png"): bytes, 404: ErrorSerializer})
    def get(self, request: Request) -> HttpResponse:
        """Your logo."""
        if not (logo := branding_of(signed_in_user(request)).logo):
            raise NotFound("This account has no logo.")
        return file_response(bytes(logo), "image/png")

    @extend_schema(request=LogoSerializer, responses={200: BrandingSerializer, 400: ErrorSerializer})
    def put(self, request: Request) -> Response:
        """Takes a picture of up to 5 MB, and keeps a small PNG of it."""
        logo = logos.logo_png(validated(LogoSerializer(data=request.data))["file"].read(logos.MAX_BYTES + 1))
        return Response(BrandingSerializer(save_branding(signed_in_user(request), logo=logo)).data)

    @extend_schema(responses={200: BrandingSerializer})
    def delete(self, request: Request) -> Response:
        """Removes your logo."""
        return Response(BrandingSerializer(save_branding(signed_in_user(request), logo=b"")).data)
