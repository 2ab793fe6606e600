from django.db import transaction

from ml.plan.units import Units
from webapp.accounts.models import User
from webapp.errors import Conflict
from webapp.projects.bin import delete_for_good


def set_units(user: User, units: Units) -> None:
    user.units = units
    user.save(update_fields=["units"])


def set_standing(user: User, *, by: User, **standing: bool) -> None:
    """Changes `is_active`, `is_superuser` or both."""
    if user == by:
        raise Conflict("Another admin must do that to your account, so that there is always one left.")
    User.objects.filter(pk=user.pk).update(**standing)
    user.refresh_from_db()


def delete_account(user: User, *, by: User) -> None:
    """With its projects and their files, its branding, and its submissions with any stored data set that holds one."""
    set_standing(user, by=by, is_active=False)
    delete_for_good(user.projects.all())
    with transaction.atomic():
        delete_for_good(user.projects.all())  # an upload that was on its way at the lock
        user.delete()
