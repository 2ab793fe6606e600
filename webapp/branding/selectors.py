from typing import cast

from ml.plan.units import Units
from webapp.accounts.models import User
from webapp.exports.options import Options


def export_options(user: User) -> Options:
    """The account's saved choices."""
    return Options(units=cast(Units, user.units))
