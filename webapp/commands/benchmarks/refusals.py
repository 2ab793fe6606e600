"""From the first byte sent to the refusal read. The client sends all of its body before it listens, as browsers do."""

import io
import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

import requests
from django.core.management import CommandError
from PIL import Image

from webapp.commands.benchmarks.client import Client
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.site import scratch_site
from webapp.commands.benchmarks.tables import milliseconds, table

MB = 2**20
UPLOAD, IMPORT, MODEL = "projects/", "projects/import/", "model/"
STRANGER = "someone who is not signed in"


def report(options: Options) -> Iterator[str]:
    rows: list[list[str | float]] = []
    with scratch_site(options.stack) as site:
        site.start(has_worker=False)
        (client,) = site.clients()
        stranger = Client(site.url, "nobody")
        for name, path, content in _cases():
            sender = stranger if STRANGER in name else client
            if path == MODEL:
                request = requests.Request(data=content, headers={"Content-Type": "application/json"})
            else:
                request = requests.Request(files={"file": ("plan", content)})
            request.method, request.url = "POST", f"{site.url}/api/{path}"
            send = partial(_refused, sender.http, sender.http.prepare_request(request), name)
            rows.append([name, len(content) / MB, max(milliseconds(send) for _ in range(options.repeats))])
    yield table(["Refused", "MB sent", "Slowest, ms"], rows)


def _refused(http: requests.Session, request: requests.PreparedRequest, name: str) -> None:
    if (status := http.send(request).status_code) not in ((401,) if STRANGER in name else (400, 413)):
        raise CommandError(f"{name}: the answer was {status}.")


def _cases() -> Iterator[tuple[str, str, bytes]]:
    yield "A file over 50 MB", UPLOAD, bytes(60 * MB)
    yield f"A file from {STRANGER}", IMPORT, bytes(240 * MB)
    yield "A PNG of 3,600 megapixels", UPLOAD, _png(60_000, _chunk(b"IDAT", bytes(49 * MB)))
    yield "A PNG with four million chunks", UPLOAD, _png(100, _chunk(b"noOp", b"") * 4_000_000)
    yield "A TIFF of 1,000 pages", UPLOAD, _tiff(1000)
    yield "A PDF of 190,000 pages, with no index", UPLOAD, _pdf(190_000)
    yield "A PDF of 800,000 pages", UPLOAD, _pdf(800_000)
    yield "An archive over 250 MB", IMPORT, bytes(260 * MB)
    yield "An archive that is no zip", IMPORT, bytes(240 * MB)
    yield "An archive that unpacks to 300 MB", IMPORT, _zip([bytes(300 * MB)], zipfile.ZIP_DEFLATED)
    yield "A zip of something else", IMPORT, _zip([bytes(240 * MB)], zipfile.ZIP_STORED)
    yield "A zip of 100,000 files", IMPORT, _zip([b""] * 100_000, zipfile.ZIP_STORED)
    yield "GeoJSON of 30,000 rooms", UPLOAD, _geojson(30_000)
    yield "A plan over 2 MB", MODEL, b" " * 50 * MB
    yield "A plan nested a million deep", MODEL, b"[" * 1_000_000


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def _png(side: int, chunks: bytes) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", struct.pack(">IIB4x", side, side, 8)) + chunks


def _tiff(pages: int) -> bytes:
    page, file = Image.new("L", (100, 100)), io.BytesIO()
    page.save(file, "TIFF", save_all=True, append_images=[page] * (pages - 1))
    return file.getvalue()


def _pdf(pages: int) -> bytes:
    numbers = range(3, 3 + pages)
    kids = " ".join(f"{number} 0 R" for number in numbers)
    objects = ["/Type/Catalog/Pages 2 0 R", f"/Type/Pages/Kids[{kids}]", *["/Type/Page/Parent 2 0 R"] * pages]
    body = "".join(f"{number} 0 obj <<{members}>> endobj\n" for number, members in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


def _zip(contents: list[bytes], method: int) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for number, content in enumerate(contents):
            archive.writestr(str(number), content)
    return file.getvalue()


def _geojson(rooms: int) -> bytes:
    rings = ([[x, 0], [x + 9, 0], [x + 9, 9], [x, 9], [x, 0]] for x in range(0, 10 * rooms, 10))
    features = [
        {"type": "Feature", "properties": {"kind": "room"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for ring in rings
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()
