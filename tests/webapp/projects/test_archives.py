import io
import json
import random
import struct
import tracemalloc
import zipfile

import pytest
from PIL import Image

from ml.recognition.pages import InputError
from tests.client import chunks_of, drawn, packed, unzipped, upload, work
from tests.plans import two_storeys
from tests.stored import stored_files, stored_folders
from webapp.projects.archives import reading, writing
from webapp.projects.archives.manifest import MANIFEST
from webapp.projects.archives.reading import Archive
from webapp.projects.models import Project
from webapp.projects.sample import SAMPLE_PLAN
from webapp.projects.storage import content_of


def archive_of(api, url):
    return b"".join(chunks_of(api.get(f"{url}archive/")))


def saying(files, **changes):
    return files | {MANIFEST: json.dumps(json.loads(files[MANIFEST]) | changes)}


def imported(api, content, path="/api/projects/"):
    response = upload(api, "any name.png", content, path)
    assert response.status_code == 201, response.json()
    work()
    return f"/api/projects/{response.json()['id']}/"


@pytest.fixture
def original(api, recognised):
    url = f"/api/projects/{recognised.pk}/"
    api.put(f"{url}plan/", {"plan": two_storeys().model_dump(mode="json"), "base": 1})
    api.patch(url, {"name": '東京 <b>&"', "address": "1 High St"})
    return url


@pytest.fixture
def files(api, original):
    return unzipped(archive_of(api, original))


@pytest.mark.parametrize("path", ["/api/projects/", "/api/projects/import/"])
def test_an_archive_imports_whole_and_needs_nothing_of_its_origin(api, rival, original, recognised, path):
    share = api.put(f"{original}share/").json()["share_path"]
    content, source = archive_of(api, original), content_of(recognised.job.source)
    parts = ("plan/", "revisions/", "revisions/1/")
    before = [api.get(original + part).json() for part in parts]
    inside = b"".join(unzipped(content).values())
    assert b"agent@" not in inside and share[7:].encode() not in inside
    api.delete(original)
    api.post("/api/bin/empty/")

    url = imported(rival, content, path)
    assert [rival.get(url + part).json() for part in parts] == before
    project = rival.get(url).json()
    assert (project["name"], project["address"], project["share_path"]) == ('東京 <b>&"', "1 High St", None)
    assert Image.open(io.BytesIO(rival.get(project["pages"][0]["image_url"]).content)).size == (80, 60)
    assert unzipped(archive_of(rival, url))["sources/0.png"] == source
    assert sorted(path.split("/")[1] for path in stored_files()) == [
        "page-0.jpg",
        "source-0",
        "thumbnail-0.jpg",
    ]
    assert rival.put(f"{url}plan/", {"plan": before[2]["plan"], "base": 2}).json()["number"] == 3


def test_projects_with_no_file_or_no_plan_travel_too(api):
    copy = api.get(imported(api, archive_of(api, drawn(api, two_storeys())))).json()
    assert (copy["job"], copy["revision"]["floor_count"]) == (None, 2)

    waiting = f"/api/projects/{upload(api, 'a.png', SAMPLE_PLAN.read_bytes()).json()['id']}/"
    content = archive_of(api, waiting)
    api.delete(waiting)
    url = imported(api, content)
    assert "not been recognised" in api.get(url).json()["job"]["error"]
    assert api.post(f"{url}retry/").json()["job"]["state"] == "queued"


def test_bad_archives_are_refused_with_their_cause_and_leave_nothing(api, files, monkeypatch):
    revisions = json.loads(files[MANIFEST])["revisions"]
    cases = [
        (packed({"plan.png": b"x"}), "not a Floorsmith project archive"),
        (packed(files)[:-30], "cut short"),
        (b"PK\x03\x04", "cut short"),
        (packed(files | {MANIFEST: "[" * 100_000}), "not valid"),
        (packed(files | {MANIFEST: " " * 2**21}), "too large"),
        (packed(saying(files, format_version=2)), "newer Floorsmith"),
        (packed(saying(files, revision=9)), "not valid"),
        (packed(saying(files, page_count=0)), "not valid"),
        (packed(saying(files, revisions=[entry | {"file": "revisions/1.json"} for entry in revisions])), "not valid"),
        (packed({name: content for name, content in files.items() if name != "pages/0.jpg"}), "missing"),
        (packed(files, zipfile.ZIP_BZIP2), "other than deflate"),
        (packed(files | {"revisions/1.json": bytes(9 * 2**20)}), "too large"),
        (packed(files | {"padding": bytes(21 * 2**20)}), "too large"),
        (packed(files | {f"{number:0200}": b"" for number in range(5000)}), "not a Floorsmith project archive"),
    ]
    monkeypatch.setattr(reading, "MAX_ARCHIVE_BYTES", 20 * 2**20)
    for content, cause in cases:
        response = upload(api, "x.floorsmith", content)
        assert response.status_code == 400 and cause in response.json()["detail"], cause
    assert Project.objects.count() == len(stored_folders()) == 1


def test_an_entry_that_lies_about_its_size_is_not_inflated():
    content = bytearray(packed({MANIFEST: bytes(60 * 2**20)}))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 1000)
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged"):
        Archive(io.BytesIO(content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_damage_anywhere_gives_a_refusal_or_the_same_files(files):
    content, dice, refused = packed(files), random.Random(6), 0
    for _ in range(400):
        damaged = bytearray(content)
        # Half of the time in the directory, at the end.
        damaged[-1 - dice.randrange(dice.choice([400, len(content)]))] ^= 1 << dice.randrange(8)
        try:
            archive = Archive(io.BytesIO(damaged))
            assert all(archive.read(name) == files[name] for name in archive.manifest.files)
        except InputError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("revisions/2.json", '{"floors": [{"id": 1}]}', "one of its plans is not valid"),
        ("pages/0.jpg", "<svg onload='alert(1)'/>", "not a kind of file"),
        ("sources/0.png", "#!/bin/sh", "not a kind of file"),
    ],
)
def test_bad_contents_fail_the_import_and_give_no_plan(api, files, name, content, cause):
    url = imported(api, packed(files | {name: content}))
    assert cause in api.get(url).json()["job"]["error"]
    assert api.get(f"{url}revisions/").json() == []
    assert api.get(f"{url}archive/").status_code == api.post(f"{url}duplicate/").status_code == 409


def test_names_in_an_archive_are_no_paths_and_its_bytes_are_not_served(api, files, tmp_path):
    page = json.loads(files[MANIFEST])["pages"][0] | {"file": "../../escaped.jpg"}
    url = imported(api, packed(saying(files, pages=[page]) | {page["file"]: files["pages/0.jpg"] + b"<script>"}))
    assert b"<script>" not in api.get(api.get(url).json()["pages"][0]["image_url"]).content
    assert not list(tmp_path.rglob("escaped*"))


def test_a_plan_saved_during_an_import_is_kept(api, files):
    url = f"/api/projects/{upload(api, 'x', packed(files)).json()['id']}/"
    api.put(f"{url}plan/", {"plan": {"floors": []}, "base": 0})
    work()
    project = api.get(url).json()
    assert (project["job"]["state"], project["revision"]["floor_count"]) == ("failed", 0)


def test_no_archive_is_written_that_would_be_refused(api, original, monkeypatch):
    monkeypatch.setattr(writing, "MAX_ARCHIVE_BYTES", 2**20 + 2000)
    assert "too large for an archive" in api.get(f"{original}archive/").json()["detail"]
