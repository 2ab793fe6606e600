from collections.abc import Iterable

from django.db.models.fields.files import FieldFile
from django.http import HttpResponse
from django.utils.csp import CSP
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from webapp.backends.postgresql.middleware import release_connection
from webapp.exports.svg.document import SVG_SOURCES
from webapp.projects.storage import content_of
from webapp.streaming import FILE_POLICY


class AnyAccept(DefaultContentNegotiation):
    """A file has one type, so a client that asks for just that type must not be refused for not taking JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def file_response(content: bytes, media_type: str, cache: str = "no-cache") -> HttpResponse:
    policy = FILE_POLICY + (f"; {SVG_SOURCES}" if media_type == "image/svg+xml" else "")
    headers = {CSP.HEADER_ENFORCE.value: policy, "Cache-Control": f"private, {cache}"}
    return HttpResponse(content, content_type=media_type, headers=headers)


def stored_jpeg(stored: FieldFile, cache: str = "no-cache") -> HttpResponse:
    release_connection()  # or, while the storage hangs, one list's thumbnails would leave none for saves
    return file_response(content_of(stored), "image/jpeg", cache)
