"""The Celery app. On its own: `celery --app workers.app worker --queues recognition`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")

app = Celery("floorsmith", include=["workers.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
