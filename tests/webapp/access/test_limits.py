"""Rates and quotas."""

import json
import runpy

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured

from tests.client import bearing, chunks_of, upload, work
from tests.partials import partial_geojson
from tests.pictures import saved
from tests.reviewed import picture
from tests.stored import stored_files, stored_folders
from tests.webapp.access.routes import path_of
from webapp.projects.models import Project
from webapp.settings import limits

GEOJSON = json.dumps(partial_geojson()).encode()
COSTLY = {
    "upload": [
        *(f"post api/projects/{end}" for end in ("", "import/", "sample/", "blank/")),
        *(f"post api/projects/*/{end}/" for end in ("files", "recognise", "merge", "duplicate", "retry")),
        "put api/branding/logo/",
        "put api/projects/*/submission/",
    ],
    "completion": ["post api/projects/*/completions/"],
    "export": [f"get api/projects/*/{end}/" for end in ("export/*", "export/*/preview", "archive")],
    "zip": ["get api/projects/zip/*/"],
    "model": ["post api/model/"],
    "shared": [f"get api/shared/*/{end}" for end in ("", "floors/*/", "model/")],
}


def test_each_costly_call_counts_towards_its_accounts_rate(world, api, rival, settings):
    settings.RATES = dict.fromkeys(settings.RATES, "1/hour")
    token = bearing(world.token)
    cache.clear()
    for scope, lines in COSTLY.items():
        calls = [(method, path_of(route, world.values)) for method, route in map(str.split, lines)]
        first, path = calls[0]
        assert getattr(api, first)(path).status_code != 429, scope
        assert getattr(rival, first)(path, REMOTE_ADDR="127.0.0.2").status_code != 429, scope
        for method, path in calls:
            refusal = getattr(token, method)(path)
            assert refusal.json() == {"detail": "That is too many in a short time. Try again in 60 minutes."}, path
            assert (refusal.status_code, 3500 < int(refusal["Retry-After"]) <= 3600) == (429, True)
    plan = api.get(f"{world.url}plan/").json()["plan"]
    assert api.put(f"{world.url}plan/", {"plan": plan, "base": 1}).status_code == 200
    assert api.get("/api/projects/").status_code == api.post(f"{world.url}cancel/").status_code == 200


def test_each_form_that_takes_a_password_or_an_address_is_slowed(api, settings):
    settings.RATES = settings.RATES | {"sign_in": "1/hour"}
    for path in ("session", "setup", "join", "join/link", "password", "password/forgot", "password/reset", "leave"):
        assert [api.post(f"/api/{path}/").status_code for _ in range(2)] == [400, 429], path


@pytest.mark.parametrize("rates", ["upload=10000", "zip=0/hour", "uplaod=5/hour"])
def test_a_rate_that_is_mistyped_is_refused_at_the_start(monkeypatch, rates):
    monkeypatch.setenv("FLOORSMITH_RATES", rates)
    with pytest.raises(ImproperlyConfigured, match="FLOORSMITH_RATES"):
        runpy.run_path(limits.__file__)


def test_a_batch_of_500_is_within_the_default_rate(api):
    """An upload with no file counts too, and is quicker."""
    assert {api.post("/api/projects/").status_code for _ in range(500)} == {400}


@pytest.mark.parametrize("setting", ["QUOTA_PROJECTS", "QUOTA_MB"])
def test_a_full_account_takes_nothing_new_until_its_bin_is_emptied(api, rival, recognised, settings, setting):
    url = f"/api/projects/{recognised.pk}/"
    archive, png = b"".join(chunks_of(api.get(f"{url}archive/"))), saved(picture(size=(40, 40)), "PNG")
    used = sum(Project.objects.values_list("file_bytes", "plan_bytes").get())
    setattr(settings, setting, 1 if setting == "QUOTA_PROJECTS" else (used + 10) / 2**20)
    files = stored_files()

    refusals = [upload(api, "a.png", png), upload(api, "a", archive), api.post(f"{url}duplicate/")]
    if setting == "QUOTA_MB":
        refusals += [upload(api, "a.png", png, f"{url}files/"), api.post(f"{url}merge/", {"project": recognised.pk})]
    else:
        refusals += [api.post("/api/projects/blank/")]
    assert all(refusal.status_code == 403 and "empty the bin" in refusal.json()["detail"] for refusal in refusals)
    assert (Project.objects.count(), stored_files()) == (1, files)

    assert api.put(f"{url}plan/", {"plan": {"floors": []}, "base": 1}).status_code == 200
    assert upload(rival, "a.png", png).status_code == 201
    api.delete(url)
    assert upload(api, "a.png", png).status_code == 403
    api.post("/api/bin/empty/")
    assert upload(api, "a.png", png).status_code == 201


def test_the_quota_counts_exactly_the_stored_files_and_plans(api, recognised):
    url = f"/api/projects/{recognised.pk}/"
    copy = api.post(f"{url}duplicate/").json()["id"]
    api.post(f"{url}merge/", {"project": copy})
    upload(api, "more.geojson", GEOJSON, f"{url}files/")
    work()
    upload(api, "a.floorsmith", b"".join(chunks_of(api.get(f"{url}archive/"))))
    work()
    stored = {folder: sum(stored_files(f"{folder}/").values()) for folder in stored_folders()}
    assert len(stored) == 3
    assert stored == {str(project.pk): project.file_bytes for project in Project.objects.all()}
    for project in Project.objects.all():
        assert project.plan_bytes == sum(len(row.plan.model_dump_json().encode()) for row in project.revisions.all())


def test_saves_go_on_past_the_quota_but_not_past_twice_that(api, settings):
    settings.QUOTA_MB = 1
    labels = [{"id": f"l{n}", "centre": [0, 0], "width": 1, "depth": 1, "text": "x" * 500} for n in range(1250)]
    plan = {"floors": [{"id": "f", "scale": {"metres_per_unit": 1, "source": "manual"}, "labels": labels}]}
    url = f"/api/projects/{api.post('/api/projects/blank/').json()['id']}/plan/"
    saves = [api.put(url, {"plan": plan, "base": base, "kind": "restored"}) for base in range(3)]
    assert [save.status_code for save in saves] == [200, 200, 403] and "no room" in saves[2].json()["detail"]
    assert upload(api, "a.geojson", GEOJSON).status_code == 403
    assert api.put(url, {"plan": {"floors": []}, "base": 2}).status_code == 200
