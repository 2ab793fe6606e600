import threading
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.cache import cache
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from webapp.accounts.mail import Link, send_link
from webapp.accounts.models import User

SECONDS_BETWEEN_RESET_MAILS = 60


def check_strength(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({"password": error}) from None


def change_password(user: User, *, current: str, password: str) -> None:
    if not user.check_password(current):
        raise ValidationError({"current": "That is not your password."})
    _set_password(user, password)


def send_reset_link(user: User) -> Link:
    """The link ends when it is used, when the user signs in, or after PASSWORD_RESET_TIMEOUT."""
    secret = urlencode({"token": default_token_generator.make_token(user), "email": user.email})
    words = "If you did not ask for this, ignore it. Otherwise choose a new Floorsmith password within a day:"
    return send_link(user.email, "Reset your Floorsmith password", words, f"/reset#{secret}")


def request_reset(email: str) -> None:
    user = _active_user(email)
    if user and settings.SENDS_EMAIL and cache.add(f"reset:{user.pk}", True, SECONDS_BETWEEN_RESET_MAILS):
        # Apart from the request, whose duration would otherwise tell that the address has an account.
        threading.Thread(target=send_reset_link, args=[user], name="reset-mail").start()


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
