"""ASGI middleware for the checks that must run before Django sees a request."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import OriginValidator
from django.conf import settings

from ml.recognition.pages import MAX_BYTES
from webapp.projects.limits import MAX_ARCHIVE_BYTES

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[..., Awaitable[None]]

FORM_BYTES = 2**16  # room for the form around the file
LARGER_LIMITS = {"/api/projects/import/": MAX_ARCHIVE_BYTES}


def limit_body(app: App) -> App:
    """Django stores a whole body before any view runs, so an oversized one is stopped here, unread."""

    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        limit = LARGER_LIMITS.get(scope["path"], MAX_BYTES)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit + FORM_BYTES:
            await _refuse(send, limit)
            return
        received = 0

        async def receive_up_to_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit + FORM_BYTES:
                return message
            await _refuse(send, limit)
            return {"type": "http.disconnect"}

        await app(scope, receive_up_to_limit, send)

    return limited


def same_origin(app: Any) -> App:
    """Channels' own check ignores the port, which would admit a page of any other app on the same host."""

    async def checked(scope: Any, receive: Any, send: Any) -> None:
        host = dict(scope["headers"]).get(b"host", b"").decode("latin1")
        origins = [
            f"https://{host}",
            *settings.CSRF_TRUSTED_ORIGINS,
            *([] if settings.IS_HTTPS else [f"http://{host}"]),
        ]
        await OriginValidator(app, origins)(scope, receive, send)

    return checked


async def _refuse(send: Send, limit: int) -> None:
    body = json.dumps({"detail": f"This file is too large: the limit is {limit // 2**20} MB."}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
