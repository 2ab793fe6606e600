import subprocess
import sys

from tests.server import ROOT
from webapp.scratch.environment import default_settings


def test_djangos_deployment_checks_pass_with_https_on(tmp_path):
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = default_settings(str(tmp_path)) | {"FLOORSMITH_HTTPS": "true"}
    run = subprocess.run(command, env=env, capture_output=True, text=True)
    assert "no issues" in run.stdout, run.stderr
