"""How much of a body gets past the guard in front of Django."""

import json

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings

from webapp.guards import limit_body

MB, PIECE = 2**20, 2**16
FILE = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
UPLOADS = {"projects/": 50, "projects/some-id/files/": 50, "projects/import/": 250, "branding/logo/": 5}


def sent(path, size, start=FILE + b"PK\x03\x04", **headers):
    """The bytes that reached the application, then the status and the words of a refusal."""
    pieces = iter([start.ljust(PIECE), *[bytes(PIECE)] * (size // PIECE - 1)])
    taken, answer = [], []

    async def receive():
        return {"type": "http.request", "body": next(pieces, b"")}

    async def send(message):
        answer.append(message.get("status") or json.loads(message["body"])["detail"])

    async def application(scope, receive, send):
        while body := (await receive()).get("body"):
            taken.append(len(body))

    encoded = [(name.replace("_", "-").encode(), str(value).encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": "POST", "path": f"/api/{path}", "headers": encoded}
    async_to_sync(limit_body(application))(scope, receive, send)
    return sum(taken), *answer


def cookie_of(client):
    return f"floorsmith_session={client.cookies['floorsmith_session'].value}"


@pytest.mark.parametrize(("path", "limit"), [*UPLOADS.items(), ("model/", 2), ("nowhere/", 2)])
def test_a_body_passes_up_to_its_routes_limit(api, path, limit):
    size, cookie = limit * MB, cookie_of(api)
    assert sent(path, size, cookie=cookie) == (size,)
    taken, status, words = sent(path, size + MB, cookie=cookie)
    assert (taken, status) == (size + PIECE, 413) and f"the limit is {limit} MB" in words
    assert sent(path, size + MB, cookie=cookie, content_length=size + MB) == (0, 413, words)


def test_nothing_reaches_the_disk_without_a_sign_in(api, user):
    token = api.post("/api/tokens/", {"name": "Portal"}).json()["key"]
    assert sent("projects/", 4 * MB, authorization=f"Bearer {token}") == (4 * MB,)
    user.is_active = False
    user.save()
    for headers in ({}, {"authorization": f"Bearer {token}"}, {"authorization": "Bearer"}, {"cookie": cookie_of(api)}):
        for path in UPLOADS:
            taken, status, _ = sent(path, 4 * MB, **headers)
            assert status == 401 and taken < settings.FILE_UPLOAD_MAX_MEMORY_SIZE


def test_a_large_import_that_is_no_zip_is_refused_at_its_start(api):
    taken, *answer = sent("projects/import/", 240 * MB, start=FILE + b"junk", cookie=cookie_of(api))
    assert taken < 3 * MB and answer == [400, "This file is not a project archive."]
