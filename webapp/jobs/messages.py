"""Hints that a job or a project has changed. Any may be lost: idle workers and the sockets' timer make up for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from celery import Celery
from channels.layers import get_channel_layer
from django.conf import settings

from webapp.jobs import bell

logger = logging.getLogger(__name__)

TASK = "take_job"
SOCKETS = "sockets"  # the group that each web process listens to
STALE_SECONDS = 3

# Talks to Redis on everyone's behalf, so that no request or job waits for a Redis that is away.
_courier = ThreadPoolExecutor(1, thread_name_prefix="courier")
_couriers_loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)


def send_to_worker(kind: str) -> None:
    """The message names no job. It lets a worker take one of that kind, and the worker looks whose turn it is."""

    def send() -> None:
        _sender().send_task(TASK, [str(kind)], queue=str(kind), ignore_result=True, retry=False)

    if settings.REDIS_URL:
        _send_later(send)
    else:
        send()


def wake_sockets(user_id: int, project_id: UUID | None, is_progress: bool = False) -> None:
    """Mere progress may wait a moment, since showing each step would take time from the job."""
    layer: Any = get_channel_layer()
    hint = {"type": "project.changed", "user": user_id, "project": str(project_id), "is_progress": is_progress}
    if settings.REDIS_URL:
        _send_later(lambda: _couriers_loop.run(layer.group_send(SOCKETS, hint)))
    elif not is_progress:  # the timer is quick enough for that
        async_to_sync(layer.group_send)(SOCKETS, hint)
        bell.ring()


def _send_later(send: Callable[[], None]) -> None:
    stale_at = time.monotonic() + STALE_SECONDS

    def deliver() -> None:
        try:
            if time.monotonic() < stale_at:  # or hints would pile up for as long as Redis is away
                send()
        except Exception as error:
            logger.warning("A message could not be sent through Redis: %s", error)

    _courier.submit(deliver)


@cache
def _sender() -> Celery:
    """Sends tasks by name, so that the web process needs none of the worker's code."""
    app = Celery("floorsmith", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app
