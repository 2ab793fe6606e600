import asyncio
import json
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from websockets import ConnectionClosed, Origin
from websockets.asyncio.client import ClientConnection, connect

from webapp.commands.benchmarks.client import PATIENCE_SECONDS, Client, Json, is_active


class Listener:
    """One socket, and the last that it heard of each project."""

    socket: ClientConnection

    def __init__(self, client: Client) -> None:
        self.client, self.frames, self.was_dropped = client, 0, False
        self.projects: dict[str, Json] = {}

    def has_seen_end(self, project: str) -> bool:
        if self.was_dropped:
            raise CommandError("The server closed the uploader's socket.")
        return project in self.projects and not is_active(self.projects[project]["job"])

    def is_up_to_date(self, stored: list[Json]) -> bool:
        return not self.was_dropped and all(self.projects.get(project["id"]) == project for project in stored)

    async def open(self) -> None:
        self.socket = await connect(
            f"{self.client.url.replace('http', 'ws', 1)}/ws/projects/",
            origin=Origin(self.client.url),
            additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={self.client.session}"},
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,  # browsers send none
        )
        self.reading = asyncio.create_task(self._read())

    async def close(self) -> None:
        self.reading.cancel()
        await self.socket.close()

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                self.frames += 1
                if project := json.loads(text).get("project"):
                    self.projects[project["id"]] = project
        self.was_dropped = True


@contextmanager
def listening(clients: list[Client]) -> Iterator[list[Listener]]:
    """A socket for each, all on one thread, and opened at once as after a restart."""
    listeners, loop = [Listener(client) for client in clients], asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def for_all(step: Callable[[Listener], Coroutine[None, None, None]]) -> None:
        for future in [asyncio.run_coroutine_threadsafe(step(listener), loop) for listener in listeners]:
            future.result()

    for_all(Listener.open)
    try:
        yield listeners
    finally:
        for_all(Listener.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
