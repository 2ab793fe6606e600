from ml.plan.units import Units
from webapp.accounts.models import User
from webapp.errors import Conflict


def set_units(user: User, units: Units) -> None:
    user.units = units
    user.save(update_fields=["units"])


def set_standing(user: User, *, by: User, **standing: bool) -> None:
    """Changes `is_active`, `is_superuser` or both."""
    if user == by:
        raise Conflict("Another admin must do that to your account, so that there is always one left.")
    User.objects.filter(pk=user.pk).update(**standing)
    user.refresh_from_db()
