from datetime import timedelta

import pytest
from django.db.models import F

from ml.plan.document import Plan
from tests.plans import box_floor, house
from webapp.projects import revisions
from webapp.projects.models import Revision
from webapp.projects.revisions import offer_plan


def document(floor=None):
    return Plan(floors=[floor or box_floor()]).model_dump(mode="json")


def save(api, project, base, plan=None, **fields):
    return api.put(f"/api/projects/{project.id}/plan/", {"plan": plan or document(), "base": base, **fields})


def history(api, project):
    return [(row["number"], row["kind"]) for row in api.get(f"/api/projects/{project.id}/revisions/").json()]


def test_a_save_builds_on_the_current_revision_or_is_refused(api, recognised):
    saved = save(api, recognised, 1, token="abc").json()
    assert (saved["number"], saved["token"], saved["square_metres"]) == (2, "abc", pytest.approx(3.9 * 2.9, rel=1e-4))
    assert [save(api, recognised, base, document(house())).status_code for base in (0, 1, 3)] == [409] * 3
    assert api.get(f"/api/projects/{recognised.id}/plan/").json()["plan"] == document()


def test_a_run_of_edits_is_thinned_but_a_restore_keeps_what_it_replaces(api, recognised):
    for base in range(1, 6):
        save(api, recognised, base)
    save(api, recognised, 6, kind="restored")
    Revision.objects.update(created_at=F("created_at") - timedelta(minutes=2))
    for base in range(7, 10):
        save(api, recognised, base)
    assert [number for number, _ in history(api, recognised)] == [10, 8, 7, 6, 2, 1]


def test_the_machines_result_outlasts_any_number_of_edits(api, recognised, monkeypatch):
    monkeypatch.setattr(revisions, "MAX_USER_REVISIONS", 3)
    first = api.get(f"/api/projects/{recognised.id}/plan/").json()
    for base in range(1, 7):
        save(api, recognised, base, kind="replaced")
    assert history(api, recognised) == [(7, "replaced"), (6, "replaced"), (5, "replaced"), (1, "recognised")]
    assert api.get(f"/api/projects/{recognised.id}/revisions/1/").json() == first


def test_a_job_that_ends_after_the_first_save_only_makes_an_offer(api, project):
    save(api, project, 0)
    offer_plan(project, Plan(floors=[house()]), "recognised")
    url = f"/api/projects/{project.id}/"
    assert (api.get(url).json()["offer"]["room_count"], api.get(f"{url}plan/").json()["plan"]) == (5, document())
    assert save(api, project, 1).json()["number"] == 3
    assert api.delete(f"{url}offer/").json()["offer"] is None
    assert (2, "recognised") in history(api, project)


def spoilt(layer, **fields):
    plan = document(house())
    (plan["floors"][0][layer][0] if layer else plan["floors"][0]).update(fields)
    return plan


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"floors": "none"}, "not valid at floors"),
        ({"floors": document()["floors"] * 2}, "share an id"),
        ({"floors": [document()["floors"][0] | {"id": str(n)} for n in range(61)]}, "at most 60 floors"),
        (spoilt("walls", end="nowhere"), "does not exist"),
        (spoilt("walls", thickness=501), "5 m thick"),
        (spoilt("walls", bulge=1e9), "bulge"),
        (spoilt("nodes", x=1e300), "10 km"),
        (spoilt("openings", width=0), "greater than 0"),
        (spoilt("rooms", name="x" * 501), "500 characters"),
        (spoilt("rooms", colour="red"), "not permitted"),
        (spoilt(None, ceiling_metres=31), "ceiling"),
        (spoilt(None, doubts=[{"kind": "no_door", "message": ""}] * 10_000), "10,000 elements"),
        (spoilt(None, name="x" * 2**21), "limit is 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_plan_is_refused_with_its_cause(api, recognised, plan, words):
    for response in (save(api, recognised, 1, plan), api.post("/api/model/", {"plan": plan})):
        assert response.status_code in (400, 413)
        assert words in response.json()["detail"]
    assert history(api, recognised) == [(1, "recognised")]


def test_merging_copies_pages_and_offers_floors_but_not_a_strangers(api, recognised, stranger):
    url = f"/api/projects/{api.post('/api/projects/sample/').json()['id']}/"
    merged = api.post(f"{url}merge/", {"project": recognised.id}).json()
    assert api.get(f"{url}plan/").json()["plan"]["floors"][0]["source"]["page"] == 1
    api.delete(f"/api/projects/{recognised.id}/")
    assert api.get(merged["pages"][0]["image_url"]).status_code == 200
    foreign = stranger.projects.create(name="theirs")
    assert api.post(f"{url}merge/", {"project": foreign.id}).status_code == 404


def test_a_drawing_is_in_the_users_units(api, recognised):
    assert api.put("/api/preferences/", {"units": "cubits"}).status_code == 400
    api.put("/api/preferences/", {"units": "imperial"})
    svg = api.get(f"/api/projects/{recognised.id}/export/svg/").content.decode()
    assert "sq ft" in svg and "m²" not in svg
