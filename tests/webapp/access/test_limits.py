"""Rates, quotas and sizes."""

import io
import json
import zipfile

import numpy as np
import pytest
import shapely
from django.core.cache import cache
from rest_framework.test import APIClient

from ml.plan.document import Floor, Node, Plan, Scale, Wall
from ml.plan.geojson import GeoJSONError
from ml.plan.importing import import_plan
from tests.client import chunks_of, packed, upload, work
from tests.partials import partial_geojson
from tests.pictures import saved
from tests.reviewed import picture
from tests.stored import stored_files, stored_folders
from tests.webapp.access.routes import path_of
from webapp.projects.models import Project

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
    token = APIClient(HTTP_AUTHORIZATION=f"Bearer {world.token}")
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


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/session/", b" " * 70_000, 413),
        ("/api/session/", b"[" * 60_000, 400),
        ("/api/projects/", b" " * 70_000, 413),
        ("/api/model/", b"[" * 600_000, 400),
        ("/api/model/", b" " * (2**21 + 1), 413),
        ("/api/model/", b" " * 2**22, 413),
    ],
    ids=range(6),
)
def test_json_that_is_too_long_or_too_deep_is_refused(api, path, body, status):
    assert api.post(path, body, content_type="application/json").status_code == status


def with_features(count, kind, floors=1, **members):
    features = [{"properties": {"kind": kind, "floor": number % floors}, **members} for number in range(count)]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def test_oversized_masks_and_geojson_are_refused_at_the_upload(api, monkeypatch):
    file = io.BytesIO()
    np.save(file, np.zeros((14, 99, 99)))
    monkeypatch.setattr("ml.plan.masks.MOST_BYTES", 10**6)
    for content, cause in [
        (GEOJSON + b" " * 2**24, "16 MB"),
        (b'{"features": [' + b"{}," * 100_000 + b"{}]}", "too many features"),
        (with_features(20_001, "door", floors=3), "20,000 features"),
        (with_features(61, "room", floors=61), "60 floors"),
        (with_features(10_001, "door"), "10,000 features"),
        (with_features(3001, "wall"), "3,000 walls"),
        (with_features(1, "room", geometry={"type": "MultiPolygon", "coordinates": [[]] * 1501}), "1,500 rooms"),
        (packed({"masks.npy": file.getvalue()}), "unpack to more"),
        (packed({"masks.npy": b""}, zipfile.ZIP_BZIP2), "not an .npz"),
        (packed({f"{number}.npy": b"" for number in range(101)}), "100 arrays"),
    ]:
        assert cause in upload(api, "plan", content).json()["detail"]
    assert not Project.objects.exists()


def wall(*box):
    return {"properties": {"kind": "wall"}, "geometry": shapely.box(*box).__geo_interface__}


def test_geojson_with_too_much_in_it_is_refused_before_it_is_traced():
    plan = partial_geojson()
    room = plan["features"][0]
    circle = 300 * np.exp(1j * np.linspace(0, 2 * np.pi, 20_001))
    round_room = room | {"geometry": {"type": "Polygon", "coordinates": [[(z.real, z.imag) for z in circle[:-1]]]}}
    for changes, cause in [
        ({"floors": [{}] * 61}, "at most 60"),
        ({"features": [round_room]}, "20,000 points"),
        ({"features": [room] * 400}, "lie over each other"),
        ({"features": [wall(*box) for n in range(70) for box in ((0, n, 70, n + 0.1), (n, 0, n + 0.1, 70))]}, "cross"),
    ]:
        with pytest.raises(GeoJSONError, match=cause):
            import_plan(json.dumps(plan | changes).encode())


@pytest.mark.parametrize(("count", "status"), [(5, 200), (32, 400)])
def test_a_tangle_of_walls_is_refused(api, count, status):
    lines = [line for n in range(count) for line in (((-1, n), (count, n)), ((n, -1), (n, count)))]
    nodes = [Node(id=f"{x} {y}", x=x, y=y) for line in lines for x, y in line]
    walls = [Wall(id=f"w{n}", start=nodes[n].id, end=nodes[n + 1].id, thickness=0.1) for n in range(0, len(nodes), 2)]
    floor = Floor(id="f1", scale=Scale(metres_per_unit=1, source="manual"), nodes=nodes, walls=walls)
    assert api.post("/api/model/", {"plan": Plan(floors=[floor]).model_dump(mode="json")}).status_code == status
