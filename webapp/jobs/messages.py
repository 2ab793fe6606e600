"""Hints that a job or a project has changed. Any may be lost: the sweep and the sockets' timer make up for it."""

from functools import cache
from uuid import UUID

from asgiref.sync import async_to_sync
from celery import Celery
from channels.layers import get_channel_layer
from django.conf import settings

from webapp.jobs.models import Job

TASK = "take_job"
# How long a job that is past its time limit has to stop, before Celery kills its process.
GRACE_SECONDS = 10


def send_to_worker(job: Job) -> None:
    """The message names no job. It lets a worker take one of that kind, and the worker looks whose turn it is."""
    kind, seconds = str(job.kind), settings.JOB_SECONDS[job.kind]
    _sender().send_task(
        TASK, args=[kind], queue=kind, soft_time_limit=seconds, time_limit=seconds + GRACE_SECONDS, ignore_result=True
    )


def wake_sockets(user_id: int, project_id: UUID | None) -> None:
    if layer := get_channel_layer():
        event = {"type": "project.changed", "project": str(project_id)}
        async_to_sync(layer.group_send)(socket_group(user_id), event)


def socket_group(user_id: int) -> str:
    return f"user.{user_id}"


@cache
def _sender() -> Celery:
    """Sends tasks by name, so that the web process needs none of the worker's code."""
    app = Celery("floorsmith", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app
