from types import SimpleNamespace

import pytest
from rest_framework.test import APIClient

from tests.client import upload
from tests.pictures import saved
from tests.plans import house
from tests.reviewed import offered_project, picture
from webapp.accounts.models import Invitation, User
from webapp.datasets.models import Inspection, Sheet
from webapp.jobs.services import claim_next_job
from workers.runners import run_job


@pytest.fixture
def world(api, user, worker, settings, tmp_path):
    """An installation with one of everything. All that can have an owner is `user`'s, and says "Secret"."""
    settings.FRONTEND_DIR = tmp_path
    for name in ("index.html", "share.html"):
        (tmp_path / name).write_text("<html>")
    admin = APIClient()
    admin.force_login(User.objects.create_superuser("admin@example.com"))

    project = offered_project(api, user)
    url = f"/api/projects/{project.pk}/"
    binned = upload(api, "Secret.png", saved(picture(), "PNG")).json()["id"]
    api.delete(f"/api/projects/{binned}/")
    api.patch("/api/branding/", {"contact": "Secret Homes"})
    upload(api, "logo.png", saved(picture(), "PNG"), "/api/branding/logo/", method="put")
    admin.post("/api/invitations/", {"email": "secret@example.com"})
    batch = admin.post("/api/datasets/batches/", {"owner": user.pk}).json()["batch"]["id"]
    admin.post("/api/datasets/export/", {"has_unchecked": True})
    run_job(claim_next_job("export", worker))
    token = api.post("/api/tokens/", {"name": "Secret"}).json()["key"]
    completion = api.post(f"{url}completions/", {"floor": house().model_dump(mode="json")}).json()["id"]
    share_key = api.put(f"{url}share/").json()["share_path"].removeprefix("/share/")
    # What a parameter of a route can be, by the word before it.
    values = {
        "projects": project.pk, "bin": binned, "pages": 0, "revisions": 1, "floors": 1, "export": "svg", "zip": "svg",
        "share": share_key, "shared": share_key, "completions": completion, "tokens": user.api_tokens.get().pk,
        "people": user.pk, "user": user.pk, "invitations": Invitation.objects.get().pk, "batches": batch,
        "inspections": Inspection.objects.get().pk, "sheets": Sheet.objects.get().pk, "jobs": completion,
    }  # fmt: skip
    return SimpleNamespace(admin=admin, url=url, binned=binned, token=token, values=values)
