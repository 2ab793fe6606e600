from typing import Any

from webapp.accounts.models import User
from webapp.branding.models import Branding


def save_branding(user: User, **changes: Any) -> Branding:
    """Writes only what changed, so that two requests at once do not undo each other."""
    return Branding.objects.update_or_create(user=user, defaults=changes)[0]
