"""The settings of a scratch installation. Imports no library that reads them, so that they can still be changed."""

import os

import django
from django.conf import settings

SETTINGS = ("FLOORSMITH_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def default_settings(data: str) -> dict[str, str]:
    """The environment for a server that must touch no real installation."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    return kept | {"FLOORSMITH_DATA": data}


def enter(environment: dict[str, str]) -> None:
    """For a process that has just started."""
    if settings.configured:
        raise RuntimeError("This process has read the settings of another installation.")
    os.environ.clear()
    os.environ.update(environment)
    django.setup()
