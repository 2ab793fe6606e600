from typing import cast

from webapp.accounts.models import User
from webapp.branding.models import Branding
from webapp.exports.options import Brand, Options, Paper, ShownUnits, Theme


def branding_of(user: User) -> Branding:
    """The defaults, for an account that has saved nothing."""
    return Branding.objects.filter(user=user).first() or Branding(user=user)


def export_options(user: User) -> Options:
    """The account's saved choices."""
    saved = branding_of(user)
    return Options(
        units=cast(ShownUnits, "both" if saved.shows_both_units else user.units),
        theme=cast(Theme, saved.theme),
        paper=cast(Paper, saved.paper),
        disclaimer=saved.disclaimer,
        brand=Brand(bytes(saved.logo), saved.colour, saved.contact),
    )
