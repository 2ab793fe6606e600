"""Django stores a whole body before any view runs, on disk from 2.5 MB. Only a signed-in upload gets that far."""

import io
import re
from contextlib import suppress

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
from webapp.guards.replies import App, Message, Receive, Send, refuse
from webapp.parsers import TooLarge
from webapp.projects.limits import MAX_ARCHIVE_BYTES, MAX_PLAN_BYTES
from webapp.projects.sources import ZIP_START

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
            await refuse(send, too_large.status_code, too_large.detail)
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
            await refuse(send, objection.status_code, objection.detail)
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
