"""Django stores a whole body before any view runs, on disk from 2.5 MB. Only a signed-in upload gets that far."""

import io
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.contrib.auth import get_user
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from rest_framework.exceptions import APIException, AuthenticationFailed, NotAuthenticated, ParseError
from rest_framework.request import Request

from ml.recognition.pages import MAX_BYTES
from webapp.accounts.authentication import BearerAuthentication
from webapp.branding import logos
from webapp.parsers import TooLarge
from webapp.projects.limits import MAX_ARCHIVE_BYTES, MAX_PLAN_BYTES
from webapp.projects.sources import ZIP_START

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[..., Awaitable[None]]

FORM_BYTES = 2**16  # room for the form around the file
IMPORT_PATH = "/api/projects/import/"
UPLOADS = {
    IMPORT_PATH: MAX_ARCHIVE_BYTES,
    "/api/projects/([^/]+/files/)?": MAX_BYTES,
    "/api/branding/logo/": logos.MAX_BYTES,
}


def limit_body(app: App) -> App:
    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        limit = next((most for path, most in UPLOADS.items() if re.fullmatch(path, scope["path"])), MAX_PLAN_BYTES)
        subject = "request" if limit == MAX_PLAN_BYTES else "file"
        too_large = TooLarge(f"This {subject} is too large: the limit is {limit // 2**20} MB.")
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit + FORM_BYTES:
            await _refuse(send, too_large)
            return
        received, start = 0, b""

        async def receive_while_welcome() -> Message:
            nonlocal received, start
            message = await receive()
            body, before = message.get("body", b""), received
            received += len(body)
            start += body[: FORM_BYTES - len(start)]
            objection: APIException | None = None
            if received > limit + FORM_BYTES:
                objection = too_large
            elif before <= MAX_PLAN_BYTES + FORM_BYTES < received:
                objection = await database_sync_to_async(_objection_to_upload)(scope, start)
            if objection is None:
                return message
            await _refuse(send, objection)
            return {"type": "http.disconnect"}

        await app(scope, receive_while_welcome, send)

    return limited


def _objection_to_upload(scope: Message, start: bytes) -> APIException | None:
    if not _is_signed_in(ASGIRequest(scope, io.BytesIO())):
        return NotAuthenticated()
    if scope["path"] == IMPORT_PATH and b"\r\n\r\n" + ZIP_START not in start:
        return ParseError("This file is not a project archive.")
    return None


def _is_signed_in(request: ASGIRequest) -> bool:
    with suppress(AuthenticationFailed):
        if BearerAuthentication().authenticate(Request(request)):
            return True
    SessionMiddleware(lambda _: HttpResponse()).process_request(request)
    return get_user(request).is_authenticated


async def _refuse(send: Send, error: APIException) -> None:
    body = json.dumps({"detail": error.detail}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": error.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": body})
