import pytest

from ml.plan.geojson import from_geojson
from tests.partials import partial_geojson
from tests.plans import box_floor
from webapp.jobs.services import claim_next_job
from workers.runners import run_job

FLOOR = from_geojson(partial_geojson()).floors[0].model_dump(mode="json")


def completed(api, project, worker, **request):
    url = f"/api/projects/{project.pk}/completions/"
    queued = api.post(url, request)
    assert (queued.status_code, queued.data["state"], queued.data["result"]) == (202, "queued", None)
    run_job(claim_next_job("completion", worker))
    return api.get(f"{url}{queued.data['id']}/").data


def test_a_completion_is_an_offer_that_changes_nothing(api, recognised, worker):
    before = api.get(f"/api/projects/{recognised.pk}/").data
    job = completed(api, recognised, worker, floor=FLOOR, hints={"bedrooms": 2})
    rooms = job["result"]["alternatives"][0]["floor"]["rooms"]
    assert [room["type"] for room in rooms].count("bedroom") == 2
    assert job["model_version"]
    assert api.get(f"/api/projects/{recognised.pk}/").data == before


def test_a_floor_with_no_room_fails_with_the_reason(api, recognised, worker):
    job = completed(api, recognised, worker, floor=box_floor(rooms=[]).model_dump(mode="json"))
    assert (job["state"], job["error"]) == ("failed", "Draw at least one closed room first, with its doors.")


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        ([], "at top"),
        ({"floor": FLOOR, "hints": {"bedrooms": -1}}, "hints.bedrooms"),
        ({"floor": FLOOR | {"ceiling_metres": 500}}, "ceiling"),
    ],
)
def test_a_bad_request_is_refused(api, recognised, request_body, cause):
    response = api.post(f"/api/projects/{recognised.pk}/completions/", request_body)
    assert response.status_code == 400
    assert cause in response.content.decode()


def test_completions_are_private_and_do_not_pile_up(api, recognised, stranger, monkeypatch):
    monkeypatch.setattr("webapp.completions.services.KEPT_PER_ACCOUNT", 2)
    url = f"/api/projects/{recognised.pk}/completions/"
    ids = [api.post(url, {"floor": FLOOR}).data["id"] for _ in range(3)]
    assert [api.get(f"{url}{job}/").status_code for job in (*ids[:2], recognised.job_id)] == [404, 200, 404]
    api.force_login(stranger)
    assert api.get(f"{url}{ids[-1]}/").status_code == api.post(url, {"floor": FLOOR}).status_code == 404
