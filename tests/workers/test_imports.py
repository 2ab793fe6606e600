import io
import json

import numpy as np

from tests.client import chunks_of, drawn, unzipped, upload, work
from tests.plans import two_storeys


def opened(api, data):
    url = f"/api/projects/{upload(api, 'plan.bin', data).json()['id']}/"
    work()
    return url


def kinds(api, url):
    return [revision["kind"] for revision in api.get(f"{url}revisions/").json()]


def test_exported_geojson_opens_as_a_project_or_as_more_floors(api):
    original = drawn(api, two_storeys())
    geojson = api.get(f"{original}export/geojson/").content
    url = opened(api, geojson)
    project = api.get(url).json()
    assert (kinds(api, url), project["pages"], project["revision"]["room_count"]) == (["imported"], [], 6)
    assert project["revision"]["is_scale_estimated"] and project["revision"]["inferred_room_count"] == 1

    upload(api, "more.json", geojson, f"{url}files/")
    work()
    assert api.get(url).json()["offer"]["floor_count"] == 2
    archive = b"".join(chunks_of(api.get(f"{url}archive/")))
    assert unzipped(archive)["sources/1.geojson"] == geojson
    assert api.get(opened(api, archive)).json()["offer"]["number"] == 2


def test_rooms_that_overlap_are_tidied_and_both_versions_kept(api):
    def room(left, right):
        ring = [[left, 0], [right, 0], [right, 400], [left, 400], [left, 0]]
        properties = {"kind": "room", "type": "bedroom"}
        return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}}

    collection = {"type": "FeatureCollection", "metres_per_pixel": 0.01, "features": [room(0, 320), room(290, 600)]}
    url = opened(api, json.dumps(collection).encode())
    plan = api.get(f"{url}plan/").json()["plan"]
    for base in (2, 3, 4):
        api.put(f"{url}plan/", {"plan": plan, "base": base})
    assert kinds(api, url) == ["edited", "edited", "tidied", "imported"]


def test_masks_are_not_taken_for_an_archive(api):
    masks, buffer = np.zeros((1, 14, 100, 100), bool), io.BytesIO()
    masks[0, 0, 10:60, 10:80] = True
    np.savez_compressed(buffer, masks=masks)
    revision = api.get(opened(api, buffer.getvalue())).json()["revision"]
    assert (revision["room_count"], revision["is_scale_estimated"]) == (1, True)


def test_json_that_is_no_plan_fails_in_words_for_the_user(api, caplog):
    assert "not valid JSON" in upload(api, "plan.json", b'{"a": 1').json()["detail"]
    job = api.get(opened(api, b'{"type": "FeatureCollection", "features": []}')).json()["job"]
    assert job["state"] == "failed" and "no features" in job["error"] and not caplog.records


def test_a_plan_that_could_never_be_saved_is_not_opened(api, monkeypatch):
    monkeypatch.setattr("webapp.projects.limits.MAX_PLAN_BYTES", 1000)
    geojson = api.get(f"{drawn(api, two_storeys())}export/geojson/").content
    assert "too large to edit" in api.get(opened(api, geojson)).json()["job"]["error"]
