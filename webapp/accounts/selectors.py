from typing import cast

from rest_framework.request import Request

from webapp.accounts.models import User


def needs_setup() -> bool:
    return not User.objects.exists()


def signed_in_user(request: Request) -> User:
    """For views behind the default permission, which turns anonymous requests away."""
    return cast(User, request.user)
