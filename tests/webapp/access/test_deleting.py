from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage, storages
from django.utils import timezone

from tests.reviewed import recognised_project
from tests.stored import stored_files, stored_folders
from webapp.accounts.models import Invitation, User
from webapp.accounts.services import users
from webapp.housekeeping import tidy
from webapp.jobs.models import Job
from webapp.projects.models import Discarded, Project


@pytest.mark.parametrize("is_own", [False, True])
def test_deleting_an_account_leaves_nothing_of_it_and_all_of_the_others(world, api, user, stranger, is_own):
    kept = recognised_project(stranger)
    assert stored_files("datasets/")

    if is_own:
        assert api.post("/api/leave/", {"current": "a guess"}).status_code == 400
        assert api.post("/api/leave/", {"current": "bay-window-42"}).status_code == 204
    else:
        assert world.admin.delete(f"/api/people/{user.pk}/").status_code == 204
    tidy()
    assert [path.split("/")[0] for path in stored_files()] == [str(kept.pk)] * 2
    for name in ("accounts.ApiToken", "branding.Branding", "datasets.Submission", "datasets.Sheet", "datasets.Batch"):
        assert not apps.get_model(name).objects.exists(), name
    assert list(apps.get_model("projects.Project").objects.all()) == [kept]
    assert api.get("/api/projects/").status_code == 401
    assert world.admin.get("/api/datasets/export/file/").status_code == 404


def test_a_deletion_that_is_cut_short_is_finished_but_a_locked_account_is_kept(world, api, stranger, monkeypatch):
    world.admin.patch(f"/api/people/{stranger.pk}/", {"is_active": False})
    with monkeypatch.context() as stopped:
        stopped.setattr(users, "_delete", lambda user: None)
        api.post("/api/leave/", {"current": "bay-window-42"})
    assert Project.objects.exists()
    assert world.admin.patch(f"/api/people/{world.values['people']}/", {"is_active": True}).status_code == 409
    tidy()
    assert not stored_files() and list(User.objects.filter(is_superuser=False)) == [stranger]


def test_no_admin_deletes_their_own_account(world, stranger):
    assert world.admin.delete(f"/api/people/{User.objects.get(is_superuser=True).pk}/").status_code == 409
    assert User.objects.filter(is_active=True).count() == 3


def test_the_last_admin_cannot_leave(api, user, stranger):
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    assert api.post("/api/leave/", {"current": "bay-window-42"}).status_code == 409
    assert api.patch(f"/api/people/{stranger.pk}/", {"is_admin": True}).status_code == 200
    assert api.post("/api/leave/", {"current": "bay-window-42"}).status_code == 204


def test_files_go_even_if_storage_fails_midway(world, user, monkeypatch):
    erased, erase = [], default_storage.delete

    def erase_only_one(storage, name):
        if erased:
            raise ConnectionError
        erased.append(erase(name))

    with monkeypatch.context() as broken:
        broken.setattr(type(storages["default"]), "delete", erase_only_one)
        assert world.admin.delete(f"/api/people/{user.pk}/").status_code == 204
        tidy()
    assert not Project.objects.exists() and stored_files()
    Discarded.objects.update(due_at=timezone.now())
    tidy()
    assert not stored_files() and not Discarded.objects.exists()


def test_housekeeping_takes_only_what_is_old(world, settings, monkeypatch):
    def left_after(days):
        later = start + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)
        tidy()
        kinds = Job.objects.filter(kind="completion"), Invitation.objects, Session.objects, Project.objects
        return *(rows.count() for rows in kinds), world.binned in stored_folders()

    start = timezone.now()
    Job.objects.filter(kind="completion").update(state="done")
    assert left_after(0.9) == (1, 1, 2, 2, True)
    assert left_after(29.9) == (0, 0, 0, 2, True)
    settings.BIN_DAYS = 0
    assert left_after(30.1) == (0, 0, 0, 2, True)
    settings.BIN_DAYS = 30
    assert left_after(30.1) == (0, 0, 0, 1, False)
