import asyncio
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from rest_framework.renderers import JSONRenderer

from webapp.accounts.models import User
from webapp.jobs.messages import socket_group
from webapp.jobs.models import Job
from webapp.projects.selectors import Stamp, projects_of, stamps_of_active_projects
from webapp.projects.serializers import ProjectSerializer

# How often a socket with no job to follow looks anyway, in case the message that should have woken it was lost.
IDLE_POLL_SECONDS = 10


class ProjectsConsumer(AsyncWebsocketConsumer):
    """Sends each of the user's projects when it is saved, and at each change while it is being recognised."""

    follower: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        user: object = self.scope["user"]
        if not isinstance(user, User):
            await self.close()
            return
        self.user = user
        self.sent: dict[str, Stamp] = {}
        self.hinted: set[str] = set()
        self.woken = asyncio.Event()
        self.groups = [socket_group(self.user.pk)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        self.follower = asyncio.create_task(self.follow())

    async def disconnect(self, code: int) -> None:
        if self.follower:
            self.follower.cancel()
            with suppress(asyncio.CancelledError):
                await self.follower

    async def project_changed(self, event: dict[str, str]) -> None:
        self.hinted.add(event["project"])
        self.woken.set()

    async def follow(self) -> None:
        try:
            while True:
                self.woken.clear()
                hinted, self.hinted = self.hinted, set()
                frames = await database_sync_to_async(self.changes)(hinted)
                if frames is None:
                    break
                for frame in frames:
                    await self.send(frame)
                with suppress(TimeoutError):
                    async with asyncio.timeout(settings.JOB_POLL_SECONDS if self.sent else IDLE_POLL_SECONDS):
                        await self.woken.wait()
        except Exception:
            await self.close()  # the page reconnects, where silence would leave it waiting
            raise
        await self.close()

    def changes(self, hinted: set[str]) -> list[str] | None:
        """None once the user has signed out, been locked out, or had their password changed."""
        session: Any = self.scope["session"]
        account = User.objects.filter(pk=self.user.pk, is_active=True, password=self.user.password)
        if not (session.exists(session.session_key) and account.exists()):
            return None
        stamps = stamps_of_active_projects(self.user, also=hinted | self.sent.keys())
        changed = [key for key, stamp in stamps.items() if stamp != self.sent.get(key)]
        self.sent = {key: stamp for key, stamp in stamps.items() if stamp.state in Job.ACTIVE}
        projects = ProjectSerializer(projects_of(self.user).filter(pk__in=changed), many=True).data
        return [JSONRenderer().render({"type": "project", "project": project}).decode() for project in projects]
