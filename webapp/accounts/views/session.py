"""Every way to be signed in."""

from django.conf import settings
from django.contrib import auth
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from webapp.accounts import serializers as forms
from webapp.accounts.models import User
from webapp.accounts.selectors import is_sign_up_open, needs_setup, signed_in_user
from webapp.accounts.services import joining, passwords
from webapp.accounts.services.users import set_units
from webapp.accounts.throttles import GuessThrottle
from webapp.errors import ErrorSerializer, validated

RESPONSES = {200: forms.SessionSerializer, 400: ErrorSerializer, 403: ErrorSerializer}


class Door(APIView):
    permission_classes = (AllowAny,)
    throttle_classes = (GuessThrottle,)


class SessionView(Door):
    @extend_schema(responses=forms.SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie, whose value every write must send as `X-CSRFToken`."""
        get_token(request)
        return _session(request)

    @extend_schema(request=forms.SignInSerializer, responses=RESPONSES)
    def post(self, request: Request) -> Response:
        """Signs in."""
        user = auth.authenticate(request, **validated(forms.SignInSerializer(data=request.data)))
        if user is None:
            raise ValidationError("That email and password do not match an account.")
        return _sign_in(request, user)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Signs out."""
        auth.logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SetupView(Door):
    @extend_schema(request=forms.SetupSerializer, responses=RESPONSES)
    def post(self, request: Request) -> Response:
        """Creates the first admin and signs them in."""
        return _sign_in(request, joining.create_first_admin(**validated(forms.SetupSerializer(data=request.data))))


class JoinView(Door):
    @extend_schema(request=forms.JoinSerializer, responses=RESPONSES)
    def post(self, request: Request) -> Response:
        """Creates an account, by invitation or while sign-up is open, and signs it in."""
        return _sign_in(request, joining.join(**validated(forms.JoinSerializer(data=request.data))))


class JoinLinkView(Door):
    @extend_schema(request=forms.AddressSerializer, responses={204: None, 400: ErrorSerializer, 403: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Mails a link to create an account with, if the server sends mail. The answer does not tell who has one."""
        joining.request_sign_up(**validated(forms.AddressSerializer(data=request.data)))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ForgotView(Door):
    @extend_schema(request=forms.AddressSerializer, responses={204: None, 400: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Mails a reset link, if that address has an account and the server sends mail. The answer is the same."""
        passwords.request_reset(**validated(forms.AddressSerializer(data=request.data)))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ResetView(Door):
    @extend_schema(request=forms.ResetSerializer, responses=RESPONSES)
    def post(self, request: Request) -> Response:
        """Sets a new password and signs in. The account's other sessions and its API tokens end."""
        return _sign_in(request, passwords.reset_password(**validated(forms.ResetSerializer(data=request.data))))


class PreferencesView(APIView):
    @extend_schema(request=forms.PreferencesSerializer, responses=RESPONSES)
    def put(self, request: Request) -> Response:
        """Chooses the units that you see, in the editor and in drawings."""
        set_units(signed_in_user(request), **validated(forms.PreferencesSerializer(data=request.data)))
        return _session(request)


def _sign_in(request: Request, user: User) -> Response:
    auth.login(request._request, user)
    request.user = user
    return _session(request)


def _session(request: Request) -> Response:
    user = request.user if request.user.is_authenticated else None
    session = {
        "user": user,
        "needs_setup": user is None and needs_setup(),
        "is_sign_up_open": is_sign_up_open(),
        "sends_email": settings.SENDS_EMAIL,
        "bin_days": settings.BIN_DAYS,
    }
    return Response(forms.SessionSerializer(session).data)
