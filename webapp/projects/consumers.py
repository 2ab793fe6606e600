import asyncio
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from webapp.accounts.models import User
from webapp.projects.news import Login
from webapp.projects.watching import Inbox, subscription


class ProjectsConsumer(AsyncWebsocketConsumer):
    """Sends each of the user's projects when it is saved, and at each change while it is being recognised."""

    channel_layer_alias = ""  # none: the watcher listens for all sockets
    follower: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        user: object = self.scope["user"]
        session: Any = self.scope["session"]
        if not isinstance(user, User):
            await self.close()
            return
        self.follower = asyncio.create_task(self.follow(Inbox(Login(user.pk, user.password, session.session_key))))

    async def disconnect(self, code: int) -> None:
        if self.follower:
            self.follower.cancel()
            with suppress(asyncio.CancelledError):
                await self.follower

    async def follow(self, inbox: Inbox) -> None:
        async with subscription(inbox):
            # The page fetches its projects as the socket opens, and the watcher must miss nothing from then on.
            await self.accept()
            last = None
            while frame := await inbox.take():
                if frame != last:  # a hint may come after the change has been seen
                    await self.send(last := frame)
        await self.close()
