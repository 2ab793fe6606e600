"""A user's own password, API tokens and leaving. No token can reach these, so one that has leaked cannot make more."""

from django.contrib.auth import logout, update_session_auth_hash
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from webapp.accounts.authentication import CookieAuthentication
from webapp.accounts.models import ApiToken
from webapp.accounts.selectors import signed_in_user
from webapp.accounts.serializers import (
    ApiKeySerializer,
    ApiTokenSerializer,
    ChangePasswordSerializer,
    CurrentPasswordSerializer,
)
from webapp.accounts.services.passwords import change_password
from webapp.accounts.services.tokens import create_token
from webapp.accounts.services.users import delete_own_account
from webapp.accounts.throttles import GuessThrottle
from webapp.errors import ErrorSerializer, validated


class PasswordView(APIView):
    authentication_classes = (CookieAuthentication,)
    throttle_classes = (GuessThrottle,)

    @extend_schema(request=ChangePasswordSerializer, responses={204: None, 400: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Changes your password, which signs you out everywhere else."""
        user = signed_in_user(request)
        change_password(user, **validated(ChangePasswordSerializer(data=request.data)))
        update_session_auth_hash(request._request, user)
        return Response(status=status.HTTP_204_NO_CONTENT)


class LeaveView(APIView):
    authentication_classes = (CookieAuthentication,)
    throttle_classes = (GuessThrottle,)

    @extend_schema(request=CurrentPasswordSerializer, responses={204: None, 400: ErrorSerializer, 409: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Deletes your account for good, with its projects and their files. The last admin cannot."""
        delete_own_account(signed_in_user(request), **validated(CurrentPasswordSerializer(data=request.data)))
        logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(
    list=extend_schema(description="Your API tokens."), destroy=extend_schema(description="Revokes a token.")
)
class TokenViewSet(ListModelMixin, DestroyModelMixin, GenericViewSet[ApiToken]):
    authentication_classes = (CookieAuthentication,)
    serializer_class = ApiTokenSerializer
    queryset = ApiToken.objects.none()  # tells the schema the model
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[ApiToken]:
        return signed_in_user(self.request).api_tokens.order_by("-pk")

    @extend_schema(responses={201: ApiKeySerializer, 400: ErrorSerializer, 409: ErrorSerializer})
    def create(self, request: Request) -> Response:
        """Makes an API token."""
        key = create_token(signed_in_user(request), **validated(ApiTokenSerializer(data=request.data)))
        return Response({"key": key}, status.HTTP_201_CREATED)
