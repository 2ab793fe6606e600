import io
import json
import os
import subprocess
import sys

from django.core.management import call_command

from tests.server import ROOT


def test_the_frontends_copy_of_the_schema_is_current():
    """If it is not, see "Changing the API" in docs/api.md."""
    output = io.StringIO()
    call_command("spectacular", "--format=openapi-json", "--validate", "--fail-on-warn", stdout=output)
    assert json.loads(output.getvalue()) == json.loads((ROOT / "frontend/openapi.json").read_text())


def test_the_migrations_are_current(db):
    output = io.StringIO()
    call_command("makemigrations", "--dry-run", stdout=output)
    assert "No changes detected" in output.getvalue()


def test_loading_the_site_imports_no_torch_or_boto3_and_writes_nothing(tmp_path):
    script = (
        "import sys, webapp.asgi, webapp.urls, webapp.jobs.management.commands.serve; "
        "print(any(name in sys.modules for name in ('torch', 'boto3')))"
    )
    env = os.environ | {"FLOORSMITH_DATA": str(tmp_path / "data")}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True) == "False\n"
    assert not (tmp_path / "data").exists()
