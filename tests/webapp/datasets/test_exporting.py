import hashlib
import io
import json
import tarfile

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone
from PIL import Image, ImageOps

from ml.datasets.fingerprints import Fingerprint
from tests.client import chunks_of
from tests.pictures import saved
from tests.reviewed import delete_project, exported, offered_project, picture, seen_house
from tests.stored import stored_files
from webapp.datasets import exporting
from webapp.datasets.models import SeenPicture, Sheet
from webapp.jobs.services import claim_next_job
from webapp.projects.models import Project
from workers.runners import run_job

EXPORT = "/api/datasets/export/"


@pytest.fixture
def stored():
    return lambda: list(stored_files("datasets/"))


def test_an_export_job_gives_an_archive_with_true_checksums_and_nothing_personal(api, user, inspector, worker, stored):
    image = picture()
    image.info |= {"exif": b"Exif\0\0GPS 51.5", "comment": b"GPS 51.5", "icc_profile": b"GPS 51.5"}
    floor = seen_house().model_copy(update={"name": "Secret floor"})
    project = offered_project(api, user, floor, images=[image])
    assert inspector.post(EXPORT, {}).status_code == 409
    assert inspector.post(EXPORT, {"has_unchecked": True}).json()["export"]["state"] == "queued"
    assert inspector.post(EXPORT, {"has_unchecked": True}).status_code == 409
    assert inspector.get(f"{EXPORT}file/").status_code == 404
    run_job(claim_next_job("export", worker))

    export, content = inspector.get(EXPORT).json()["export"], b"".join(chunks_of(inspector.get(f"{EXPORT}file/")))
    assert (export["state"], export["plan_count"], export["size"]) == ("done", 1, len(content))
    for secret in ("agent@", "Secret", "GPS 51.5", "Exif", str(project.pk), project.pk.hex):
        assert secret.encode() not in content
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        files = {entry.name.partition("/")[2]: archive.extractfile(entry).read() for entry in archive}
    manifest = json.loads(files.pop("manifest.json"))
    assert manifest["model_versions"] == {"abc123": 1}
    listed = manifest["sha256"] | manifest["images"][0]["sha256"]
    assert listed == {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}

    inspector.post(EXPORT, {"has_unchecked": True})
    assert stored() == []


@pytest.mark.parametrize("how", ["withdraw", "bin", "delete"])
def test_a_stored_export_does_not_outlive_a_plan_in_it(api, user, inspector, worker, stored, how):
    project = offered_project(api, user)
    inspector.post(EXPORT, {"has_unchecked": True})
    run_job(claim_next_job("export", worker))
    delete_project(offered_project(api, user))
    assert inspector.get(EXPORT).json()["export"]["is_downloadable"]
    if how == "withdraw":
        api.delete(f"/api/projects/{project.pk}/submission/")
    elif how == "bin":
        Project.objects.update(binned_at=timezone.now())
    else:
        delete_project(project)
    assert inspector.get(f"{EXPORT}file/").status_code == 404
    assert len(stored()) == (how == "bin")


@pytest.mark.parametrize("event", ["cancel", "withdraw"])
def test_an_export_that_is_overtaken_leaves_no_file(api, user, inspector, worker, stored, monkeypatch, event):
    project, read = offered_project(api, user), exporting._sample

    def read_then_interrupt(sheet):
        inspector.delete(EXPORT) if event == "cancel" else api.delete(f"/api/projects/{project.pk}/submission/")
        return read(sheet)

    monkeypatch.setattr(exporting, "_sample", read_then_interrupt)
    inspector.post(EXPORT, {"has_unchecked": True})
    run_job(claim_next_job("export", worker))
    export = inspector.get(EXPORT).json()["export"]
    assert export is None if event == "cancel" else "was withdrawn while" in export["error"]
    assert stored() == []


def test_the_command_never_writes_over_anything_or_leaves_half_a_set(api, user, tmp_path):
    offered_project(api, user)
    out = tmp_path / "out"
    call_command("export_dataset", "--out", out / "set.tar", "--unchecked")
    assert tarfile.is_tarfile(out / "set.tar")
    for taken in (out, out / "set.tar"):
        with pytest.raises(CommandError, match="exists already"):
            call_command("export_dataset", "--out", taken, "--unchecked")
    default_storage.delete(Sheet.objects.get().page.image.name)
    with pytest.raises(CommandError, match="No such file"):
        call_command("export_dataset", "--out", out / "broken", "--unchecked")
    assert [path.name for path in out.iterdir()] == ["set.tar"]


def test_copies_follow_the_first_into_its_split_even_after_it_is_deleted(api, user, tmp_path):
    original = picture(7)
    delete_project(offered_project(api, user, images=[original]))
    SeenPicture.objects.update(split="test")
    copies = [
        Image.open(io.BytesIO(saved(original, "JPEG", quality=15))),
        original.resize((420, 341)),
        ImageOps.expand(original, (200, 0, 30, 90), "white"),
        original.rotate(90, expand=True),
    ]
    for image in copies:
        offered_project(api, user, seen_house(size=image.size), images=[image])
    assert [entry["split"] for entry in exported(tmp_path / "set", "--unchecked")] == 4 * ["test"]


def test_a_picture_that_is_like_those_of_two_splits_goes_into_neither(api, user, tmp_path):
    for split in ("train", "test"):
        SeenPicture.objects.create(fingerprint=bytes(Fingerprint(picture(7))), split=split)
    offered_project(api, user, images=[picture(7)])
    offered_project(api, user, images=[picture(8)])
    assert len(exported(tmp_path / "set", "--unchecked")) == 1
