"""`serve` with its data and its temporary files on a small file system that only it has mounted."""

import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from tests.faults.people import Person, long_file
from tests.pictures import saved
from tests.server import Server, wait_for
from webapp.outages import DISK_FULL

MOUNTING = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=24m none "$0" && exec "$@"']


def fill(path):
    with suppress(OSError), path.open("ab", buffering=0) as file:
        while file.write(bytes(2**16)):
            pass


def test_a_full_disk_refuses_clearly_loses_nothing_and_recovers(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if not shutil.which("unshare") or subprocess.run([*MOUNTING, disk, "true"]).returncode:
        pytest.skip("needs Linux's user namespaces")
    with Server(tmp_path, wrapper=[*MOUNTING, disk], FLOORSMITH_DATA=str(disk / "data"), TMPDIR=str(disk)) as server:
        agent = Person(server.url, "agent@example.com", server.setup_link)
        seen = Path(f"/proc/{server.process.pid}/root{disk}")
        drawn, project = agent.blank(), agent.upload(long_file(4))
        assert agent.try_save(drawn, 0).ok
        wait_for(lambda: agent.job(project)["state"] == "running", 240)
        fill(seen / "filler")

        # SQLite may still have room inside its own files.
        acknowledged = 1
        while (answer := agent.try_save(drawn, acknowledged)).ok:
            acknowledged += 1
            fill(seen / "filler")
        large = saved(Image.new("RGB", (2000, 2000)), "BMP")
        for refused in (answer, agent.try_upload(), agent.try_upload(large)):
            assert (refused.status_code, refused.json()["detail"]) == DISK_FULL
        assert agent.saved_number(drawn) == acknowledged
        server.printed(r"(Job \d+ failed)")

        (seen / "filler").unlink()
        assert agent.try_save(drawn, acknowledged).ok
        if error := agent.ended(project)["error"]:
            assert error == DISK_FULL.sentence
            agent.retry(project)
        assert agent.has_one_result(project)
        assert agent.get("projects/")["count"] == 2
        assert [folder.name for folder in (seen / "data/files").iterdir()] == [project]
        for picture in (seen / "data/files").glob("*/*.jpg"):
            Image.open(picture).load()
        wait_for(server.is_healthy)
        assert server.stop(signal.SIGTERM) == 0
