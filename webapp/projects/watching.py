"""One watcher serves all of a process's sockets, so that more of them cost no more queries."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings

from webapp.jobs.bell import last_ring
from webapp.jobs.messages import SOCKETS
from webapp.projects.news import Login, News, Reporter

logger = logging.getLogger(__name__)

# How often it looks with no job to follow, for lost hints and ended sessions, and tries again after a fault.
IDLE_SECONDS = 2
# After a look it rests for so many times the processor time used meanwhile, and so leaves most of it to requests.
REST = 3
BELL_SECONDS = 0.01
PROGRESS_SECONDS = 0.25


class Inbox:
    """Keeps only the newest frame of each project, so a socket that is slow to read piles nothing up."""

    def __init__(self, login: Login) -> None:
        self.login, self.is_closed = login, False
        self.is_watched = asyncio.Event()
        self._frames: dict[str, str] = {}
        self._filled = asyncio.Event()

    def put(self, frames: dict[str, str]) -> None:
        self._frames |= frames
        self._filled.set()

    def close(self) -> None:
        self.is_closed = True
        self._filled.set()

    async def take(self) -> str | None:
        """None once it is closed."""
        while not (self._frames or self.is_closed):
            self._filled.clear()
            await self._filled.wait()
        return None if self.is_closed else self._frames.pop(next(iter(self._frames)))


class Watcher:
    def __init__(self) -> None:
        self.inboxes: defaultdict[int, set[Inbox]] = defaultdict(set)  # by user
        self._newcomers: set[Inbox] = set()
        self._hinted: set[str] = set()
        self._woken = asyncio.Event()
        self._alarm: asyncio.TimerHandle | None = None
        self._has_jobs = asyncio.Event()
        self.tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._watch())]
        if not settings.REDIS_URL:
            self.tasks.append(asyncio.create_task(self._listen_for_bell()))

    def add(self, inbox: Inbox) -> None:
        self.inboxes[inbox.login.user].add(inbox)
        self._newcomers.add(inbox)
        self._woken.set()

    def remove(self, inbox: Inbox) -> None:
        self._newcomers.discard(inbox)
        self.inboxes[inbox.login.user].remove(inbox)
        if not self.inboxes[inbox.login.user]:
            del self.inboxes[inbox.login.user]

    def _wake(self, after: float) -> None:
        if not after:
            self._woken.set()
        elif not self._alarm:
            self._alarm = asyncio.get_running_loop().call_later(after, self._woken.set)

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                await layer.group_add(SOCKETS, channel := await layer.new_channel())
                while True:
                    hint = await layer.receive(channel)
                    if hint["user"] in self.inboxes:
                        self._hinted.add(hint["project"])
                        self._wake(after=PROGRESS_SECONDS if hint["is_progress"] else 0)
            except Exception as error:
                logger.warning("Sockets hear no hints, and go by their timer: %s", error)
                await asyncio.sleep(IDLE_SECONDS)

    async def _listen_for_bell(self) -> None:
        heard = last_ring()
        while await self._has_jobs.wait():
            if heard != (heard := last_ring()):
                self._woken.set()
            await asyncio.sleep(BELL_SECONDS)

    async def _watch(self) -> None:
        reporter, checked_at = Reporter(), 0.0
        while True:
            self._woken.clear()
            if self._alarm:
                self._alarm.cancel()
                self._alarm = None
            start, used = time.monotonic(), time.process_time()
            hinted, newcomers = set(self._hinted), set(self._newcomers)
            self._hinted.clear()
            inboxes = [inbox for own in self.inboxes.values() for inbox in own]
            if checks_all := start - checked_at >= IDLE_SECONDS:
                checked_at = start
            try:
                logins, new_users = {inbox.login for inbox in inboxes}, {inbox.login.user for inbox in newcomers}
                news = await database_sync_to_async(reporter.look)(logins, hinted, new_users, checks_all)
            except Exception as error:
                logger.warning("Sockets could not be brought up to date, and will be tried again: %s", error)
                self._hinted |= hinted
                await asyncio.sleep(IDLE_SECONDS)
                continue
            self._newcomers -= newcomers
            _deliver(news, inboxes, newcomers)
            (self._has_jobs.set if reporter.active else self._has_jobs.clear)()
            await asyncio.sleep(min(REST * (time.process_time() - used), IDLE_SECONDS))
            period = PROGRESS_SECONDS if reporter.active and not settings.REDIS_URL else IDLE_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(start + period - time.monotonic()):
                    await self._woken.wait()


def _deliver(news: News, inboxes: list[Inbox], newcomers: set[Inbox]) -> None:
    for inbox in inboxes:
        inbox.is_watched.set()
        if inbox.login in news.ended:
            inbox.close()
        elif frames := (news.everything if inbox in newcomers else news.changes).get(inbox.login.user):
            inbox.put(frames)


_watchers: dict[asyncio.AbstractEventLoop, Watcher] = {}


@asynccontextmanager
async def subscription(inbox: Inbox) -> AsyncIterator[None]:
    """Entered after the first look for this inbox. The watcher lasts for as long as any socket does."""
    loop = asyncio.get_running_loop()
    watcher = _watchers[loop] = _watchers.get(loop) or Watcher()
    watcher.add(inbox)
    try:
        await inbox.is_watched.wait()
        yield
    finally:
        watcher.remove(inbox)
        if not watcher.inboxes:
            del _watchers[loop]
            for task in watcher.tasks:
                task.cancel()
            await asyncio.wait(watcher.tasks)
