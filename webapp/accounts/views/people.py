"""What admins do about other people's accounts."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.filters import SearchFilter
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from webapp.accounts.authentication import CookieAuthentication
from webapp.accounts.models import Invitation, User
from webapp.accounts.selectors import open_invitations, signed_in_user
from webapp.accounts.serializers import InvitationSerializer, LinkSerializer, PersonSerializer, SignUpPolicySerializer
from webapp.accounts.services.joining import invite, set_sign_up
from webapp.accounts.services.passwords import send_reset_link
from webapp.accounts.services.users import delete_account, set_standing
from webapp.errors import ErrorSerializer, validated
from webapp.paging import Paging


class ForAdmins(APIView):
    """In a browser only: an API token that has leaked must not let anyone into an account."""

    authentication_classes = (CookieAuthentication,)
    permission_classes = (IsAdminUser,)


@extend_schema_view(list=extend_schema(description="Every account, by email."))
class PersonViewSet(ForAdmins, ListModelMixin, GenericViewSet[User]):
    serializer_class = PersonSerializer
    queryset = User.objects.order_by("email")
    lookup_value_converter = "int"
    pagination_class = Paging
    filter_backends = (SearchFilter,)
    search_fields = ("email",)

    @extend_schema(responses={200: PersonSerializer, 400: ErrorSerializer, 409: ErrorSerializer})
    def partial_update(self, request: Request, pk: int) -> Response:
        """Locks or unlocks another's account, or makes or unmakes an admin."""
        user = self.get_object()
        set_standing(user, by=signed_in_user(request), **validated(PersonSerializer(data=request.data, partial=True)))
        return Response(PersonSerializer(user).data)

    @extend_schema(responses={204: None, 409: ErrorSerializer})
    def destroy(self, request: Request, pk: int) -> Response:
        """Deletes another's account for good, with its projects and their files."""
        delete_account(self.get_object(), by=signed_in_user(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses=LinkSerializer)
    @action(detail=True, methods=["post"])
    def reset(self, request: Request, pk: int) -> Response:
        """Makes a link with which they can choose a new password."""
        return Response(LinkSerializer(send_reset_link(self.get_object())).data)


@extend_schema_view(
    list=extend_schema(description="The invitations that can still be taken up."),
    destroy=extend_schema(description="Withdraws an invitation."),
)
class InvitationViewSet(ForAdmins, ListModelMixin, DestroyModelMixin, GenericViewSet[Invitation]):
    serializer_class = InvitationSerializer
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Invitation]:
        return open_invitations().order_by("-pk")

    @extend_schema(responses={201: LinkSerializer, 400: ErrorSerializer})
    def create(self, request: Request) -> Response:
        """Invites someone."""
        link = invite(signed_in_user(request), **validated(InvitationSerializer(data=request.data)))
        return Response(LinkSerializer(link).data, status.HTTP_201_CREATED)


class SignUpPolicyView(ForAdmins):
    @extend_schema(request=SignUpPolicySerializer, responses={204: None, 400: ErrorSerializer})
    def put(self, request: Request) -> Response:
        """Opens or closes sign-up."""
        set_sign_up(**validated(SignUpPolicySerializer(data=request.data)))
        return Response(status=status.HTTP_204_NO_CONTENT)
