"""What tests do through the API's test client."""

import io
import zipfile

from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from webapp.jobs.recovery import register_worker
from webapp.jobs.services import claim_next_job
from workers.runners import run_job


def upload(api, name, data, path="/api/projects/", method="post", **fields):
    return getattr(api, method)(path, {"file": SimpleUploadedFile(name, data), **fields}, format="multipart")


def drawn(api, plan, **words):
    """The address of a new project with this plan."""
    url = f"/api/projects/{api.post('/api/projects/blank/').json()['id']}/"
    assert api.put(f"{url}plan/", {"plan": plan.model_dump(mode="json"), "base": 0}).status_code == 200
    assert api.patch(url, words).status_code == 200
    return url


def chunks_of(response):
    async def read():
        return [chunk async for chunk in response.streaming_content]

    assert response.status_code == 200
    return async_to_sync(read)()


def packed(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def work():
    """Runs the queued recognitions, as a worker would."""
    worker = register_worker()
    while job := claim_next_job("recognition", worker):
        run_job(job)


def bearing(token, **options):
    return APIClient(headers={"Authorization": f"Bearer {token}"}, **options)
