"""Text and numbers that PostgreSQL would refuse, and SQLite would keep."""

import json
from urllib.parse import quote

import pytest
from django.apps import apps
from django.db.models import CharField
from rest_framework.test import APIClient

from ml.plan.document import Doubt, Measurement, Plan
from ml.plan.geojson import to_geojson
from tests.client import packed, upload, work
from tests.fuzzing.mutations import places
from tests.fuzzing.targets import CONTENTS
from tests.pictures import saved
from tests.plans import house
from tests.reviewed import picture
from webapp.accounts.models import User
from webapp.projects.archives.manifest import MANIFEST

BAD_TEXTS = ("a\0b", "a\ud800b", "\ufdfa" * 200, "x" * 1100)  # the third is 18 times as long once it is folded
BAD = (*BAD_TEXTS, 2**31, 2**70)
PASSWORD = {"email": "agent@example.com", "password": "bay-window-42", "token": "t"}


def variants(good):
    """With one value spoilt, once for each name that holds a text or a whole number."""
    good = json.loads(json.dumps(good))
    spots = {(tuple(holder), key): (holder, key) for holder, key in places(good) if isinstance(holder, dict)}
    for holder, key in spots.values():
        old = holder[key]
        for holder[key] in (bad for bad in BAD if type(bad) is type(old)):
            yield json.dumps(good)
        holder[key] = old


def check_all_is_storable():
    for model in apps.get_models():
        lengths = {field.attname: field.max_length for field in model._meta.fields if isinstance(field, CharField)}
        for row in model.objects.values():
            assert "\\u0000" not in (text := json.dumps(row, default=lambda _: "")) and "\\ud800" not in text, row
            assert all(len(row[name] or "") <= most for name, most in lengths.items()), row


@pytest.fixture
def floor():
    floor = house()
    floor.doubts = [Doubt(kind="no_door", element="r1", message="No door")]
    floor.scale.evidence = [Measurement(source="areas", label="l1", element="r1", printed=1, drawn=1)]
    return floor.model_dump(mode="json")


def test_no_form_or_query_takes_them(world, api, user, floor, settings):
    settings.RATES = dict.fromkeys(settings.RATES, "9999/second")
    url, anyone = world.url, APIClient()
    world.admin.put("/api/sign-up/", {"is_sign_up_open": True})
    for send, path, good in [
        *((anyone.post, f"/api/{path}/", PASSWORD) for path in ("session", "join", "setup", "password/reset")),
        *((anyone.post, f"/api/{path}/", {"email": "a@b.c"}) for path in ("password/forgot", "join/link")),
        (api.post, "/api/leave/", {"current": "x"}),
        (api.post, "/api/tokens/", {"name": "x"}),
        (api.patch, "/api/branding/", {"contact": "x", "disclaimer": "x", "colour": "#000000"}),
        (api.patch, url, {"name": "x", "address": "x"}),
        (api.post, f"{url}recognise/", {"floor": "x", "page": 0, "angle": 0, "box": [0, 0, 1, 1]}),
        (api.put, f"{url}submission/", {"revision": 7, "layers": ["rooms"]}),
        (api.post, f"{url}completions/", {"floor": floor, "hints": {"bedrooms": 1}}),
        (world.admin.post, "/api/invitations/", {"email": "a@b.c"}),
        (world.admin.post, "/api/datasets/batches/", {"owner": 1}),
        (
            world.admin.put,
            f"/api/datasets/inspections/{world.values['inspections']}/",
            {"verdict": "right", "note": ""},
        ),
    ]:
        for body in (*variants(good), *(json.dumps(good | {bad: 1}) for bad in BAD_TEXTS[:2])):
            assert send(path, body, content_type="application/json").status_code < 500
            if good.keys() & {"name", "contact", "note"}:
                check_all_is_storable()  # before the next one replaces it
    for bad in (quote(str(bad), errors="surrogatepass") for bad in BAD):
        for path in ("projects/?q=", "projects/?offset=", "projects/zip/csv/?q=", "bin/?limit="):
            assert api.get(f"/api/{path}{bad}").status_code < 500
        for path in (f"revisions/{bad}/", f"completions/{bad}/", f"pages/{bad}/image/", f"export/csv/?address={bad}"):
            assert api.get(url + path).status_code < 500
        for path in (f"people/?search={bad}", f"datasets/batches/{bad}/", f"shared/{bad}/"):
            assert world.admin.get(f"/api/{path}").status_code < 500
    check_all_is_storable()


@pytest.mark.parametrize("bad", BAD_TEXTS[:2], ids=["null", "surrogate"])
def test_no_save_or_file_brings_them_in(api, recognised, floor, bad):
    plan = Plan.model_validate({"floors": [floor]})
    named = {"floors": [floor | {"name": bad}]}
    for body in ({"plan": named}, {"plan": {"floors": []}, "token": bad}):
        body = json.dumps(body | {"base": 1})
        assert api.put(f"/api/projects/{recognised.pk}/plan/", body, content_type="application/json").status_code == 400
    geojson = to_geojson(plan)
    for content in (
        json.dumps(geojson | {"floors": [{"name": bad}]}),
        json.dumps(geojson | {"floors": [{"source": {"width": 1, "height": 1, bad: 1}}]}),
        packed({MANIFEST: json.dumps(CONTENTS), "1": json.dumps(named)}),
    ):
        answer = upload(api, "plan", content.encode() if isinstance(content, str) else content)
        work()
        assert answer.status_code == 400 or api.get(f"/api/projects/{answer.json()['id']}/").json()["job"]["error"]
    upload(api, "plan", packed({MANIFEST: json.dumps(CONTENTS | {"name": bad}), "1": plan.model_dump_json()}))
    head = f"--x\r\nContent-Disposition: form-data; name=file; filename*=utf-8''{quote(bad, errors='surrogatepass')}"
    form = f"{head}\r\n\r\n".encode() + saved(picture(), "PNG") + b"\r\n--x--"
    assert api.post("/api/projects/", form, content_type="multipart/form-data; boundary=x").status_code == 201
    check_all_is_storable()


def test_no_cookie_or_address_brings_them_in(api, user):
    assert APIClient().get("/api/projects/", HTTP_COOKIE=r'floorsmith_session="\000abcdefghij"').status_code == 401
    User.objects.update(is_superuser=True)
    api.put("/api/sign-up/", {"is_sign_up_open": True})
    longer_in_lower_case = "a" * 240 + "@İİİİİİİİİ.com"
    assert APIClient().post("/api/join/", {"email": longer_in_lower_case, "password": "box-room-17"}).status_code == 400
