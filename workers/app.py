import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")

app = Celery("floorsmith", include=["workers.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")


@setup_logging.connect
def _keep_logging(**_: Any) -> None:
    """With a receiver here, Celery leaves Django's handlers and levels as they are."""
