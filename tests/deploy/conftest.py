import shutil
import subprocess

import pytest

from tests.server import ROOT


@pytest.fixture(scope="module")
def deploy(tmp_path_factory):
    """A copy of the folder, configured as the manual says."""
    folder = tmp_path_factory.mktemp("clone") / "deploy"
    shutil.copytree(ROOT / "deploy", folder, ignore=shutil.ignore_patterns("*.env"))
    subprocess.run([folder / "configure", "localhost", "internal", "https://index.example/cpu"], check=True)
    return folder
