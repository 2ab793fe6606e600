"""Hints that a job or a project has changed. Any may be lost: the sweep and the sockets' timer make up for it."""

from functools import cache

from asgiref.sync import async_to_sync
from celery import Celery
from channels.layers import get_channel_layer

from webapp.jobs.models import Job
from webapp.projects.models import Project

RECOGNISE_TASK = "recognise"


def send_to_worker(job: Job) -> None:
    _sender().send_task(RECOGNISE_TASK, args=[job.pk], ignore_result=True)


def wake_sockets(project: Project) -> None:
    if layer := get_channel_layer():
        event = {"type": "project.changed", "project": str(project.pk)}
        async_to_sync(layer.group_send)(socket_group(project.owner_id), event)


def socket_group(user_id: int) -> str:
    return f"user.{user_id}"


@cache
def _sender() -> Celery:
    """Sends tasks by name, so that the web process needs none of the worker's code."""
    app = Celery("floorsmith", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app
