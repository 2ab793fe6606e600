"""The ways to get an account: the set-up link, an invitation, and open sign-up."""

from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from webapp.accounts.keys import digest_of, new_key
from webapp.accounts.mail import Link, send_link
from webapp.accounts.models import Installation, Invitation, User
from webapp.accounts.selectors import is_sign_up_open, needs_setup, open_invitations
from webapp.accounts.services.passwords import check_strength

SETUP_SALT = "first-admin"
SETUP_LINK_LIFE = timedelta(days=1)
INVITATION_LIFE = timedelta(days=7)


def make_setup_token() -> str:
    """Works once, since it is accepted only while there is no account."""
    return signing.dumps("", salt=SETUP_SALT)


@transaction.atomic
def create_first_admin(*, token: str, email: str, password: str) -> User:
    if not needs_setup():
        raise PermissionDenied("This link has been used already. Sign in instead.")
    try:
        signing.loads(token, salt=SETUP_SALT, max_age=SETUP_LINK_LIFE)
    except signing.BadSignature:
        raise PermissionDenied("This link is incomplete or has expired. Restart Floorsmith for a new one.") from None
    return _create_account(email, password, is_admin=True)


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
    return send_link(
        email, "You are invited to Floorsmith", words, f"/join#{urlencode({'token': key, 'email': email})}"
    )


@transaction.atomic
def join(*, token: str, email: str, password: str) -> User:
    if not token:
        if needs_setup() or not is_sign_up_open():
            raise PermissionDenied("Sign-up is closed. Ask an admin for an invitation.")
        return _create_account(email, password, is_admin=False)
    invitation = open_invitations().filter(digest=digest_of(token), email__iexact=email).first()
    if invitation is None:
        raise PermissionDenied("This invitation has been used, withdrawn or has expired. Ask for a new one.")
    return _create_account(email, password, invitation.is_admin)


def set_sign_up(*, is_sign_up_open: bool) -> None:
    Installation.objects.update_or_create(pk=1, defaults={"is_sign_up_open": is_sign_up_open})


def _create_account(email: str, password: str, is_admin: bool) -> User:
    _check_is_free(email)
    check_strength(password, User(email=email))
    Invitation.objects.filter(email__iexact=email).delete()
    return User.objects.create_user(email, password, is_superuser=is_admin)


def _check_is_free(email: str) -> None:
    if User.objects.filter(email__iexact=email).exists():
        raise ValidationError({"email": "That email has an account."})
