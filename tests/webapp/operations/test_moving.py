"""A backup of this installation, restored by the real command in another."""

import json
import os
import subprocess
import sys

import pytest
from django.conf import settings

from tests.backups import everything, lose_everything
from tests.client import unzipped
from tests.server import ROOT
from tests.stack import services
from webapp.jobs.models import Worker
from webapp.operations.backups import schema
from webapp.operations.backups.restoring import restore
from webapp.operations.backups.writing import back_up
from webapp.scratch.environment import default_settings

pytestmark = pytest.mark.skipif(not settings.S3_BUCKET, reason="runs with --stack production, and covers both stacks")


def test_a_backup_moves_between_the_stacks_unchanged(world, path, tmp_path):
    Worker.objects.all().delete()
    back_up(path)
    other = default_settings(str(tmp_path / "other"))
    for command, file in (("restore", path), ("backup", path.with_name("again.zip"))):
        subprocess.run([sys.executable, ROOT / "manage.py", command, file], env=other, check=True)
    before = everything()
    lose_everything()
    restore(path.with_name("again.zip"))
    assert everything() == before


def test_a_later_release_restores_it_and_runs_its_migrations_on_the_rows(recognised, path, tmp_path):
    back_up(path)
    release = tmp_path / "release"
    (release / "later").mkdir(parents=True)
    for migration in (ROOT / "webapp/projects/migrations").glob("*.py"):
        (release / "later" / migration.name).write_text(migration.read_text())
    last = max(name for app, name in schema.known_migrations() if app == "projects")
    (release / "later/9999_title.py").write_text(f"""
from django.db import migrations as m
class Migration(m.Migration):
    dependencies = [("projects", "{last}")]
    operations = [
        m.RenameField("project", "name", "title"),
        m.RunSQL("UPDATE projects_project SET title = upper(title)", m.RunSQL.noop),
    ]
""")
    script = (
        "import sys, manage, webapp.settings as settings; settings.MIGRATION_MODULES = {'projects': 'later'}\n"
        "for sys.argv[1:] in (['restore', sys.argv[1]], ['backup', 'again.zip']): manage.main()"
    )
    env = default_settings(str(release / "data")) | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, release)))}
    env |= services().new_environment()
    subprocess.run([sys.executable, "-c", script, path], cwd=release, env=env, check=True)
    row = json.loads(unzipped((release / "again.zip").read_bytes())["rows/projects.project.jsonl"])
    assert row["title"] == "FLAT" and "name" not in row
