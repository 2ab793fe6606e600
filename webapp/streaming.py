"""Downloads that are sent while they are made, so that memory does not grow with their size."""

import io
import time
import zipfile
from collections.abc import AsyncIterator, Iterable, Iterator

from channels.db import database_sync_to_async
from django.http import StreamingHttpResponse
from django.utils.csp import CSP
from django.utils.http import content_disposition_header

# Keeps a browser from running anything in a file, were it opened as a page.
FILE_POLICY = "sandbox; default-src 'none'; frame-ancestors 'none'"

COMPRESSED = (".jpg", ".jpeg", ".png", ".pdf", ".zip")


def streamed_download(chunks: Iterator[bytes], filename: str, media_type: str) -> StreamingHttpResponse:
    # Under ASGI, Django would read an ordinary iterator to its end before it sent anything.
    async def pulled() -> AsyncIterator[bytes]:
        while (chunk := await database_sync_to_async(lambda: next(chunks, None))()) is not None:
            yield chunk

    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "private, no-store"}
    return StreamingHttpResponse(
        pulled(), content_type=media_type, headers={**headers, CSP.HEADER_ENFORCE.value: FILE_POLICY}
    )


def zipped(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """Takes names with their content, and holds one at a time."""
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name, time.gmtime()[:6])
            entry.external_attr = 0o644 << 16
            # Deflated even when that gains nothing: some readers cannot find the end of a stored entry in a stream.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 0 if name.endswith(COMPRESSED) else 6)
            yield outlet.drain()
    yield outlet.drain()


class _Outlet(io.BytesIO):
    def tell(self) -> int:
        """Makes zipfile treat this as a pipe, in which it never goes back."""
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        content = self.getvalue()
        self.seek(0)
        self.truncate()
        return content
