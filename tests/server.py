"""The real `serve` and `worker` commands, with the real weights, on a free port and in a data folder of their own."""

import itertools
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from webapp.scratch.environment import default_settings
from webapp.scratch.processes import descendants, living_processes

ROOT = Path(__file__).parents[1]
_numbers = itertools.count()


def wait_for(condition, seconds=120, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return result


class Command:
    def __init__(self, folder: Path, arguments, settings, wrapper=()):
        self.data, self.log = folder / "data", folder / f"{arguments[0]}-{next(_numbers)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*wrapper, sys.executable, ROOT / "manage.py", *arguments],
                env=default_settings(str(self.data)) | settings,
                cwd=folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)
        print(self.output)

    @property
    def output(self):
        return self.log.read_text()

    def printed(self, pattern):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not has_ended, self.output
            return match

        return wait_for(found)[1]

    def ready(self):
        self.printed("(Ready)")
        return self

    def descendants(self):
        """The process that forks the workers first, then they, then their pools."""
        return descendants(self.process.pid)

    def signal_workers(self, how):
        """Not their pools, one of which might be paused while it held the database's lock."""
        launcher = self.descendants()[0]
        for pid, parent in living_processes().items():
            if parent == launcher:
                os.kill(pid, how)

    @contextmanager
    def paused(self):
        """No job is handed out meanwhile."""
        self.ready().signal_workers(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_workers(signal.SIGCONT)

    def stop(self, how=signal.SIGINT):
        """Returns the exit status, once everything that it started has gone too."""
        family = self.descendants()
        self.process.send_signal(how)
        status = self.process.wait(60)
        wait_for(lambda: not living_processes().keys() & family, seconds=30)
        return status


class Server(Command):
    def __init__(self, folder: Path, port=0, *options, wrapper=(), **settings):
        super().__init__(folder, ["serve", "--port", str(port), *options], settings, wrapper)

    @property
    def url(self):
        return self.printed(r"at (http://\S+)/ ")

    @property
    def setup_link(self):
        return self.printed(r"(http://\S+/setup#\S+)\n")

    def is_healthy(self):
        try:
            with build_opener(ProxyHandler({})).open(f"{self.url}/healthz", timeout=30):
                return True
        except URLError:
            return False


class Workers(Command):
    def __init__(self, folder: Path, *options, **settings):
        super().__init__(folder, ["worker", *options], settings)
