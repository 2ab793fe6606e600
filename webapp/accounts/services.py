from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from ml.plan.units import Units
from webapp.accounts.models import User
from webapp.accounts.selectors import needs_setup

SETUP_SALT = "first-admin"
SETUP_LINK_LIFE = timedelta(days=1)


def make_setup_token() -> str:
    """Works once, since it is accepted only while there is no account."""
    return signing.dumps("", salt=SETUP_SALT)


def set_units(user: User, units: Units) -> None:
    user.units = units
    user.save(update_fields=["units"])


@transaction.atomic
def create_first_admin(*, token: str, email: str, password: str) -> User:
    if not needs_setup():
        raise PermissionDenied("This link has been used already. Sign in instead.")
    try:
        signing.loads(token, salt=SETUP_SALT, max_age=SETUP_LINK_LIFE)
    except signing.BadSignature:
        raise PermissionDenied("This link is incomplete or has expired. Restart Floorsmith for a new one.") from None
    try:
        validate_password(password, User(email=email))
    except ValidationError as error:
        raise ValidationError({"password": error}) from None
    return User.objects.create_superuser(email, password)
