import json
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZIP_DEFLATED, ZIP_STORED

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from rest_framework.test import APIClient

from tests.backups import everything, lose_everything
from tests.client import bearing, packed, unzipped
from tests.reviewed import recognised_project
from tests.stored import stored_files
from webapp.accounts.models import User
from webapp.jobs.models import Job, Worker
from webapp.jobs.recovery import sweep
from webapp.jobs.services import claim_next_job
from webapp.operations.backups import rows, schema
from webapp.operations.backups.layout import BackupError
from webapp.operations.backups.restoring import restore
from webapp.operations.backups.writing import back_up
from webapp.projects.bin import delete_for_good
from webapp.projects.models import Project


def elsewhere(work):
    """As another process would, on a connection of its own."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(work).result(30)
        thread.submit(lambda: connection.close()).result()


def test_everything_comes_back_and_works(world, worker, path, project):
    running = claim_next_job("recognition", worker)
    call_command("backup", path)
    assert path.stat().st_mode & 0o777 == 0o600 and list(path.parent.iterdir()) == [path]
    Worker.objects.all().delete()
    before = everything()
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", path)
    with pytest.raises(CommandError, match="has accounts already"):
        call_command("restore", path)

    lose_everything()
    call_command("restore", path)
    assert everything() == before
    owner = bearing(world.token)
    assert owner.get(f"{world.url}export/svg/").status_code == 200
    assert owner.post(f"{world.url}duplicate/").status_code == 201  # so new rows get unused ids
    assert APIClient().get(f"/api/shared/{world.values['share']}/").status_code == 200
    sweep()
    assert Job.objects.get(pk=running.pk).state == "queued"


def test_a_backup_is_of_one_moment_and_holds_no_writer_up(user, path, monkeypatch):
    doomed, kept, moments = recognised_project(user), recognised_project(user), []
    named_files, dump = schema.named_files, rows.dump

    def delete_and_add():
        delete_for_good(Project.objects.exclude(pk=kept.pk))
        recognised_project(user)

    def list_then_lose_some(tables):
        """Files go between the list and their copying: outside the snapshot, and then inside one."""
        names = named_files(tables)
        if len(moments) < 2:
            elsewhere(delete_and_add)
            moments.append(None)
        return names

    def dump_during_changes(model, file):
        if len(moments) == 2:
            elsewhere(lambda: moments.append(everything()))
            elsewhere(delete_and_add)
        return dump(model, file)

    with monkeypatch.context() as patch:
        patch.setattr(schema, "named_files", list_then_lose_some)
        patch.setattr(rows, "dump", dump_during_changes)
        assert back_up(path).lost_files == []
    lose_everything()
    restore(path)
    (tables, files), (then, files_then) = everything(), moments[2]
    assert (
        files == files_then and [tables[name] == then[name] for name in ("Project", "Revision", "Page")] == [True] * 3
    )
    assert Project.objects.count() == 2 and not Project.objects.filter(pk=doomed.pk).exists()


def test_a_file_that_was_lost_is_named_and_the_rest_is_kept(recognised, path):
    default_storage.delete(name := recognised.pages.get().image.name)
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match=f"missing from the storage.*{name}"):
            call_command(command, path)
        assert len(stored_files()) == 2 and Project.objects.exists()
        lose_everything()


def test_an_interrupted_backup_or_restore_leaves_nothing(recognised, path):
    def interrupted(names):
        yield from names[:2]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        back_up(path, interrupted)
    assert not list(path.parent.iterdir())
    back_up(path)
    lose_everything()
    with pytest.raises(KeyboardInterrupt):
        restore(path, interrupted)
    assert everything() == ({}, {})
    default_storage.save("stray/file", ContentFile(b"of another installation"))
    with pytest.raises(BackupError, match="has files already"):
        restore(path)


def test_a_damaged_or_hostile_backup_is_refused_whole(recognised, path, tmp_path):
    back_up(path)
    whole, source = path.read_bytes(), recognised.job.source.name
    entries = unzipped(whole)
    manifest, jobs = json.loads(entries["manifest.json"]), entries["rows/jobs.job.jsonl"]
    last = entries[max(name for name in entries if name.startswith("files/"))]
    lose_everything()

    def changed(changes, method=ZIP_STORED):
        return packed({name: data for name, data in (entries | changes).items() if data is not None}, method)

    def with_source(name):
        return changed({"rows/jobs.job.jsonl": jobs.replace(source.encode(), name.encode()), f"files/{name}": b"x"})

    def with_manifest(**changes):
        return changed({"manifest.json": json.dumps(manifest | changes)})

    for damage, content in {
        "cut short": whole[:-100],
        "a changed picture": whole.replace(last, last[:-1] + b"?"),
        "a file left out": changed({f"files/{source}": None}),
        "rows left out": changed({"rows/branding.branding.jsonl": None}),
        "too few rows": changed({"rows/projects.page.jsonl": b""}),
        "a row of nonsense": changed({"rows/jobs.job.jsonl": b"[]\n"}),
        "a row with no owner": changed(
            {
                "rows/accounts.user.jsonl": b"",
                "manifest.json": json.dumps(manifest | {"rows": manifest["rows"] | {"accounts.user": 0}}),
            }
        ),
        "a way out of the folder": with_source("../escaped"),
        "an absolute path": with_source(str(tmp_path / "escaped")),
        "files that inflate": changed({}, ZIP_DEFLATED),
        "a later format": with_manifest(format=2),
        "a later release": with_manifest(migrations=[*manifest["migrations"], ["jobs", "9999_later"]]),
        "a gap in the migrations": with_manifest(
            migrations=[key for key in manifest["migrations"] if key[0] != "auth"]
        ),
    }.items():
        path.write_bytes(content)
        with pytest.raises(BackupError, match=r"is damaged|later release"):
            restore(path)
        assert everything() == ({}, {}) and not (tmp_path / "escaped").exists(), damage
    path.write_bytes(changed({}))
    assert restore(path).files == 3


def test_a_large_file_passes_through_little_memory(project, path):
    size = 64 * 2**20
    default_storage.delete(project.job.source.name)
    default_storage.save(project.job.source.name, ContentFile(random.Random(0).randbytes(2**20) * 64))
    for step in (back_up, restore):
        tracemalloc.start()
        step(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < size * 0.6 and default_storage.size(project.job.source.name) == size and User.objects.exists()
        lose_everything()


def test_every_migration_can_be_undone_as_restoring_an_older_backup_needs():
    steps = MigrationLoader(None).disk_migrations.values()
    assert steps and all(operation.reversible for step in steps for operation in step.operations)
