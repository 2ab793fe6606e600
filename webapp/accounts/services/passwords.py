from functools import partial
from urllib.parse import urlencode

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from webapp.accounts.mail import Link, send_link, send_on_request
from webapp.accounts.models import User


def check_strength(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({"password": error}) from None


def check_current(user: User, current: str) -> None:
    if not user.check_password(current):
        raise ValidationError({"current": "That is not your password."})


def change_password(user: User, *, current: str, password: str) -> None:
    check_current(user, current)
    _set_password(user, password)


def send_reset_link(user: User) -> Link:
    """The link ends when it is used, when the user signs in, or after PASSWORD_RESET_TIMEOUT."""
    secret = urlencode({"token": default_token_generator.make_token(user), "email": user.email})
    words = "If you did not ask for this, ignore it. Otherwise choose a new Floorsmith password within a day:"
    return send_link(user.email, "Reset your Floorsmith password", words, f"/reset#{secret}")


def request_reset(email: str) -> None:
    if user := _active_user(email):
        send_on_request(user.email, partial(send_reset_link, user))


@transaction.atomic
def reset_password(*, token: str, email: str, password: str) -> User:
    """Also revokes the API tokens, which someone who knew the old password may have made."""
    user = _active_user(email)
    if user is None or not default_token_generator.check_token(user, token):
        raise PermissionDenied("This link has been used or has expired. Ask for a new one.")
    _set_password(user, password)
    user.api_tokens.all().delete()
    return user


def _active_user(email: str) -> User | None:
    return User.objects.filter(email__iexact=email, is_active=True).first()


def _set_password(user: User, password: str) -> None:
    check_strength(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
