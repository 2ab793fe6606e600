"""The ways to get an account: the set-up link, an invitation, and open sign-up."""

from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from webapp.accounts.keys import digest_of, new_key
from webapp.accounts.mail import Link, send_link, send_on_request
from webapp.accounts.models import Installation, Invitation, User
from webapp.accounts.selectors import is_sign_up_open, needs_setup, open_invitations
from webapp.accounts.services.passwords import check_strength

SETUP_SALT, SIGN_UP_SALT = "first-admin", "sign-up"
SIGNED_LINK_LIFE = timedelta(days=1)
INVITATION_LIFE = timedelta(days=7)


def make_setup_token() -> str:
    """Works once, since it is accepted only while there is no account."""
    return signing.dumps("", salt=SETUP_SALT)


@transaction.atomic
def create_first_admin(*, token: str, email: str, password: str) -> User:
    _take_turns()
    if not needs_setup():
        raise PermissionDenied("This link has been used already. Sign in instead.")
    if _signed(token, SETUP_SALT) is None:
        raise PermissionDenied("This link is incomplete or has expired. Restart Floorsmith for a new one.")
    return _create_account(email, password, is_superuser=True)


def invite(inviter: User, *, email: str, is_admin: bool) -> Link:
    """Replaces any earlier invitation to that address."""
    _check_is_free(email)
    key = new_key()
    with transaction.atomic():
        Invitation.objects.filter(email__iexact=email).delete()
        inviter.invitations.create(
            email=email, is_admin=is_admin, digest=digest_of(key), expires_at=timezone.now() + INVITATION_LIFE
        )
    words = (
        f"{inviter.email} has invited you to Floorsmith, which turns floor plans into measured drawings.\n"
        f"Create your account within {INVITATION_LIFE.days} days:"
    )
    return send_link(email, "You are invited to Floorsmith", words, _join_path(key, email))


def request_sign_up(email: str) -> None:
    """Mails the link that proves the address to be theirs."""
    _check_is_open()
    if User.objects.filter(email__iexact=email).exists():
        words, path = "This address has a Floorsmith account already. If you have lost its password:", "/forgot"
    else:
        words = "If you did not ask for this, ignore it. Otherwise create your account within a day:"
        path = _join_path(signing.dumps(email, salt=SIGN_UP_SALT), email)
    send_on_request(email, partial(send_link, email, "Your Floorsmith account", words, path))


@transaction.atomic
def join(*, token: str, email: str, password: str) -> User:
    _take_turns()
    invitations = open_invitations().filter(email__iexact=email)
    if not token:
        _check_is_open()
        if settings.SENDS_EMAIL or invitations.exists():
            raise PermissionDenied("This address needs its link. Open the one that you were sent, or ask for another.")
        return _create_account(email, password, is_self_declared=True)
    if invitation := invitations.filter(digest=digest_of(token)).first():
        return _create_account(email, password, is_superuser=invitation.is_admin)
    if _signed(token, SIGN_UP_SALT) != email:
        raise PermissionDenied("This link has been used, withdrawn or has expired. Ask for a new one.")
    _check_is_open()
    return _create_account(email, password)


def set_sign_up(*, is_sign_up_open: bool) -> None:
    Installation.objects.update_or_create(pk=1, defaults={"is_sign_up_open": is_sign_up_open})


def _take_turns() -> None:
    """Or two requests at once could both use one link, or one email."""
    Installation.objects.select_for_update().get_or_create(pk=1)


def _create_account(email: str, password: str, **standing: bool) -> User:
    _check_is_free(email)
    User(email=User.objects.normalize_email(email)).clean_fields(exclude=["password"])  # lower case can be longer
    check_strength(password, User(email=email))
    Invitation.objects.filter(email__iexact=email).delete()
    return User.objects.create_user(email, password, **standing)


def _check_is_free(email: str) -> None:
    if User.objects.filter(email__iexact=email).exists():
        raise ValidationError({"email": "That email has an account."})


def _check_is_open() -> None:
    if needs_setup() or not is_sign_up_open():
        raise PermissionDenied("Sign-up is closed. Ask an admin for an invitation.")


def _join_path(token: str, email: str) -> str:
    return f"/join#{urlencode({'token': token, 'email': email})}"


def _signed(token: str, salt: str) -> str | None:
    try:
        return str(signing.loads(token, salt=salt, max_age=SIGNED_LINK_LIFE))
    except signing.BadSignature:
        return None
