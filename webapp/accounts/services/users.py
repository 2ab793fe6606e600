from django.db import transaction

from ml.plan.units import Units
from webapp.accounts.models import User
from webapp.accounts.services.passwords import check_current
from webapp.errors import Conflict
from webapp.projects.bin import delete_for_good


def set_units(user: User, units: Units) -> None:
    user.units = units
    user.save(update_fields=["units"])


def set_standing(user: User, *, by: User, **standing: bool) -> None:
    """Changes `is_active`, `is_superuser` or both."""
    _check_is_other(user, by)
    if user.is_leaving:
        raise Conflict("This account is being deleted.")
    _change_standing(user, **standing)


def delete_account(user: User, *, by: User) -> None:
    _check_is_other(user, by)
    _change_standing(user, is_leaving=True, is_active=False)
    _delete(user)


def delete_own_account(user: User, *, current: str) -> None:
    check_current(user, current)
    _change_standing(user, is_leaving=True, is_active=False)
    _delete(user)


def finish_deletions() -> None:
    """Those that a restart or an outage has cut short."""
    for user in User.objects.filter(is_leaving=True):
        _delete(user)


def _check_is_other(user: User, admin: User) -> None:
    if user == admin:
        raise Conflict("Another admin must do that to your account, so that there is always one left.")


@transaction.atomic
def _change_standing(user: User, **standing: bool) -> None:
    # Locked, so that two admins who leave at once do not each count on the other.
    admins = list(User.objects.filter(is_superuser=True, is_active=True).order_by("pk").select_for_update(no_key=True))
    if admins == [user] and not all(standing.values()):
        raise Conflict("That would leave no admin. Make someone else an admin first.")
    User.objects.filter(pk=user.pk).update(**standing)
    user.refresh_from_db()


def _delete(user: User) -> None:
    """With its projects and their files, its branding, and its submissions with any stored data set that holds one."""
    delete_for_good(user.projects.all())
    with transaction.atomic():
        User.objects.select_for_update().filter(pk=user.pk).first()
        delete_for_good(user.projects.all())  # an upload that was on its way at the lock
        user.delete()
