from django.contrib import auth
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from webapp.accounts.selectors import needs_setup, signed_in_user
from webapp.accounts.serializers import PreferencesSerializer, SessionSerializer, SetupSerializer, SignInSerializer
from webapp.accounts.services import create_first_admin, set_units
from webapp.errors import ErrorSerializer


class SignInThrottle(AnonRateThrottle):
    scope = "sign_in"

    def get_cache_key(self, request: Request, view: APIView) -> str | None:
        return f"sign-in:{self.get_ident(request)}" if request.method == "POST" else None


class SessionView(APIView):
    permission_classes = (AllowAny,)
    throttle_classes = (SignInThrottle,)

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie, whose value every write must send as `X-CSRFToken`."""
        get_token(request)
        return _session(request)

    @extend_schema(request=SignInSerializer, responses={200: SessionSerializer, 400: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Signs in."""
        form = SignInSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        user = auth.authenticate(request, **form.validated_data)
        if user is None:
            raise ValidationError("That email and password do not match an account.")
        auth.login(request._request, user)
        request.user = user
        return _session(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Signs out."""
        auth.logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PreferencesView(APIView):
    @extend_schema(request=PreferencesSerializer, responses={200: SessionSerializer, 400: ErrorSerializer})
    def put(self, request: Request) -> Response:
        """Chooses the units that you see, in the editor and in drawings."""
        form = PreferencesSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        set_units(signed_in_user(request), form.validated_data["units"])
        return _session(request)


class SetupView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(request=SetupSerializer, responses={200: SessionSerializer, 403: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Creates the first admin and signs them in."""
        form = SetupSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        user = create_first_admin(**form.validated_data)
        auth.login(request._request, user)
        request.user = user
        return _session(request)


def _session(request: Request) -> Response:
    user = request.user if request.user.is_authenticated else None
    return Response(SessionSerializer({"user": user, "needs_setup": user is None and needs_setup()}).data)
