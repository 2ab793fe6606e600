"""An installation of its own, in a temporary folder."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from webapp.commands.benchmarks.client import Client, wait_for
from webapp.commands.benchmarks.options import Stack
from webapp.commands.benchmarks.seeding import add_accounts
from webapp.scratch.environment import default_settings, enter
from webapp.scratch.services import private_services

FLOORSMITH = (sys.executable, "-m", "manage")


class Site:
    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        self.folder, self.url = folder, ""
        self.environment = default_settings(str(folder / "data")) | settings
        self.processes: list[subprocess.Popen[bytes]] = []
        self._log = folder / "log"

    def start(self, has_worker: bool = True) -> None:
        if has_worker:
            self.url = self.spawn(r"^Ready: (\S+)/ ", "serve", "--port=0")[1]
        else:
            self.url = self.spawn(r" at (http\S+)/ ", "serve", "--port=0", "--no-worker")[1]

    def spawn(self, awaited: str, *arguments: str) -> re.Match[str]:
        """Returns when the command has printed what is awaited."""
        with self._log.open("a") as log:
            start = len(self.output)
            process = subprocess.Popen([*FLOORSMITH, *arguments], env=self.environment, stdout=log, stderr=log)
        self.processes.append(process)

        def printed() -> re.Match[str] | None:
            if process.poll() is not None:
                raise CommandError(f"`{arguments[0]}` did not start:\n{self.output[start:]}")
            return re.search(awaited, self.output[start:], re.MULTILINE)

        return wait_for(printed, pause=0.02)

    def stop(self) -> None:
        while self.processes:
            with self.processes.pop() as process:
                process.terminate()

    @property
    def output(self) -> str:
        return self._log.read_text()

    def run(self, *arguments: str) -> None:
        ended = subprocess.run([*FLOORSMITH, *arguments], env=self.environment, capture_output=True, text=True)
        if ended.returncode:
            raise CommandError(f"`{arguments[0]}` failed:\n{ended.stderr}")

    def pool(self, size: int) -> ProcessPoolExecutor:
        """Of processes that have this site's settings, and so its database."""
        return ProcessPoolExecutor(size, get_context("spawn"), enter, (self.environment,))

    def inside[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        with self.pool(1) as pool:
            return pool.submit(function, *arguments).result()

    def clients(self, count: int = 1) -> list[Client]:
        """For so many new accounts."""
        sessions = self.inside(add_accounts, count)
        return [Client(self.url, session) for session in sessions]


@contextmanager
def scratch_site(stack: Stack) -> Iterator[Site]:
    with TemporaryDirectory() as folder, ExitStack() as running:
        settings = {}
        if stack == "production":
            services = running.enter_context(private_services())
            services.write_to("settled")  # for its first 15 s, SeaweedFS holds back a new bucket's first write
            settings = services.new_environment()
        site = Site(Path(folder), settings)
        try:
            yield site
        finally:
            site.stop()


@contextmanager
def running_site(stack: Stack) -> Iterator[Site]:
    with scratch_site(stack) as site:
        site.start()
        yield site
