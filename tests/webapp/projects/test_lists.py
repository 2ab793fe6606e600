import io
import uuid

import numpy as np
import pytest
from django.utils import timezone
from PIL import Image

from ml.plan.document import Plan
from tests.client import chunks_of, drawn, unzipped, upload
from tests.plans import box_floor, two_storeys
from tests.stored import stored_files, stored_folders
from webapp import exports
from webapp.projects.models import Project, Revision
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.words import named

BOX = Plan(floors=[box_floor()])


def names(api, path="/api/projects/", **query):
    return [project["name"] for project in api.get(path, query).json()["results"]]


def test_search_and_sort(api, user, stranger):
    for words in [("Flat 10",), ("flat 2", "ÉGLISE Road"), ("Église 100%",), ("東京タワー",)]:
        Project.objects.create(owner=user, **named(*words))
    Project.objects.create(owner=stranger, **named("Flat 3"))
    assert names(api, sort="name") == ["Église 100%", "flat 2", "Flat 10", "東京タワー"]
    assert names(api, sort="oldest", q="FLAT") == ["Flat 10", "flat 2"]
    assert names(api, q="eglise") == ["Église 100%", "flat 2"]
    assert (names(api, q="road  flat"), names(api, q="%"), names(api, q="ﾀﾜｰ")) == (
        ["flat 2"],
        ["Église 100%"],
        ["東京タワー"],
    )

    api.patch(f"/api/projects/{Project.objects.get(name='flat 2').pk}/", {"name": "Annexe"})
    assert names(api, sort="changed")[0] == names(api, sort="name")[0] == "Annexe"
    assert names(api, q="road") == ["Annexe"]


@pytest.mark.parametrize("query", [{"sort": "owner"}, {"id": "7"}, {"batch": "x"}, {"q": "a\0"}, {"q": "a" * 201}])
def test_a_bad_search_is_named(api, query):
    assert list(api.get("/api/projects/", query).json()["invalid"]) == list(query)


def test_pages_neither_repeat_nor_miss_projects_that_tie(api, user):
    Project.objects.bulk_create(Project(owner=user, **named("Same")) for _ in range(130))
    Project.objects.update(created_at=timezone.now())
    for sort in ("name", "newest"):
        seen, url = [], f"/api/projects/?sort={sort}"
        while url:
            page = api.get(url).json()
            seen, url = seen + [project["id"] for project in page["results"]], page["next"]
        assert len(set(seen)) == len(seen) == page["count"] == 130


def test_a_deleted_project_waits_in_the_bin_whole(api, rival, recognised):
    url, ids = f"/api/projects/{recognised.pk}/", {"ids": [str(recognised.pk)]}
    plan = api.get(f"{url}plan/").json()
    rival.post("/api/bin/", ids)
    assert api.delete(f"/api/bin/{recognised.pk}/").status_code == 404
    assert api.delete(url).status_code == 204
    assert (names(api), names(api, "/api/bin/"), api.get(url).status_code) == ([], ["flat"], 404)

    assert rival.delete(f"/api/bin/{recognised.pk}/").status_code == 404
    rival.post("/api/bin/restore/", ids)
    rival.post("/api/bin/empty/")
    assert (names(rival, "/api/bin/"), names(api, "/api/bin/")) == ([], ["flat"])

    api.post("/api/bin/restore/", ids)
    assert (names(api, "/api/bin/"), api.get(f"{url}plan/").json()) == ([], plan)


def test_deleting_for_good_removes_the_files_of_that_project_only(api, recognised):
    copies = [api.post(f"/api/projects/{recognised.pk}/duplicate/").json()["id"] for _ in range(2)]
    api.post("/api/bin/", {"ids": [str(recognised.pk), copies[0]]})
    assert api.delete(f"/api/bin/{recognised.pk}/").status_code == 204
    assert stored_folders() == sorted(copies)
    api.post("/api/bin/empty/")
    assert [path.split("/")[0] for path in stored_files()] == [copies[1]] * 3
    assert api.get(f"/api/projects/{copies[1]}/pages/0/image/").status_code == 200
    assert Revision.objects.count() == 1


def test_a_recognition_is_cancelled_by_asking_or_by_deleting(api, project):
    url = f"/api/projects/{project.pk}/"
    assert api.post(f"{url}cancel/").json()["job"]["is_cancelled"]
    assert api.post(f"{url}retry/").json()["job"]["state"] == "queued"
    api.delete(url)
    assert api.get("/api/bin/").json()["results"][0]["job"]["is_cancelled"]


def test_a_duplicate_has_the_history_but_not_the_link_and_goes_its_own_way(api, recognised):
    url = f"/api/projects/{recognised.pk}/"
    api.put(f"{url}plan/", {"plan": BOX.model_dump(mode="json"), "base": 1})
    api.patch(url, {"name": "n" * 200, "address": "1 High St"})
    api.put(f"{url}share/")
    copy = api.post(f"{url}duplicate/").json()
    other = f"/api/projects/{copy['id']}/"
    assert (copy["name"][-8:], len(copy["name"]), copy["address"], copy["share_path"]) == (
        "n (copy)",
        200,
        "1 High St",
        None,
    )
    assert api.get(f"{other}revisions/").json() == api.get(f"{url}revisions/").json()
    assert api.put(f"{other}plan/", {"plan": two_storeys().model_dump(mode="json"), "base": 2}).status_code == 200
    assert api.get(f"{url}plan/").json()["plan"] == BOX.model_dump(mode="json")


def test_a_plan_drawn_from_nothing_has_a_thumbnail_that_follows_it(api):
    assert api.post("/api/projects/blank/").json()["thumbnail_url"] is None
    url = drawn(api, BOX)
    first = api.get(url).json()["thumbnail_url"]
    before = api.get(first).content
    picture = Image.open(io.BytesIO(before))
    assert max(picture.size) == 640 and np.asarray(picture.convert("L")).min() < 80
    api.put(f"{url}plan/", {"plan": two_storeys().model_dump(mode="json"), "base": 1})
    second = api.get(url).json()["thumbnail_url"]
    assert second != first and api.get(second).content != before


def test_a_zip_has_every_plan_under_its_own_name_and_lists_the_rest(api, rival, monkeypatch):
    for name in ("Flat", "flat", "Flat (2)", "../x\ny", "Faulty"):
        drawn(api, BOX, name=name)
    drawn(rival, BOX, name="Theirs")
    upload(api, "queued.png", SAMPLE_PLAN.read_bytes())
    download = exports.download
    monkeypatch.setattr(exports, "download", lambda *order: 1 / 0 if "Faulty" in order else download(*order))

    chunks = chunks_of(api.get("/api/projects/zip/svg/?sort=oldest"))
    files = unzipped(b"".join(chunks))
    assert list(files) == ["Flat.svg", "flat (2).svg", "Flat (2) (2).svg", "_x y.svg", "Not included.txt"]
    assert files["Not included.txt"] == b"Faulty: it could not be exported.\nqueued: it has no plan yet.\n"
    assert b"<svg" in files["Flat.svg"] and len(chunks) == len(files) + 1


def test_a_zip_takes_a_batch_or_ids(api, rival):
    batch, mine, theirs = uuid.uuid4(), drawn(api, BOX, name="A"), drawn(rival, BOX, name="B")
    upload(api, "in batch.png", SAMPLE_PLAN.read_bytes(), batch=batch.hex)
    assert names(api, batch=batch) == ["in batch"]
    ids = [url.split("/")[-2] for url in (mine, theirs)]
    assert set(unzipped(b"".join(chunks_of(api.get("/api/projects/zip/obj/", {"id": ids}))))) == {
        "A-obj/A.obj",
        "A-obj/A.mtl",
    }
    assert rival.get("/api/projects/zip/svg/", {"batch": batch}).status_code == 404
    assert api.get("/api/projects/zip/dwg/").status_code == 404
