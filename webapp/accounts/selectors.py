from typing import cast

from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.request import Request

from webapp.accounts.models import Installation, Invitation, User


def needs_setup() -> bool:
    return not User.objects.exists()


def is_sign_up_open() -> bool:
    return Installation.objects.filter(is_sign_up_open=True).exists()


def open_invitations() -> QuerySet[Invitation]:
    """An invitation is only as good as the admin who gave it."""
    return Invitation.objects.filter(expires_at__gt=timezone.now(), inviter__is_active=True, inviter__is_superuser=True)


def signed_in_user(request: Request) -> User:
    """For views behind the default permission, which turns anonymous requests away."""
    return cast(User, request.user)
