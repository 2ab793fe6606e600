import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError

START_SECONDS = 120
# Below the ports that the system hands out, so that nothing takes one while its server is being restarted.
_ports = iter(random.SystemRandom().sample(range(10_000, 32_000), 2_000))


def free_port() -> int:
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


class Daemon:
    """A server's process. It can be stopped and started again, and ends with us even if we are killed."""

    def __init__(
        self,
        command: Sequence[object],
        folder: Path,
        check: Callable[[], object],
        stop_signal: signal.Signals = signal.SIGKILL,
        options: Mapping[str, Any] = {},
    ) -> None:
        """`check` raises until the server answers. `options` are for `Popen`."""
        self.command, self.folder, self.check = list(map(str, command)), folder, check
        self.stop_signal, self.options = stop_signal, options
        self.process: subprocess.Popen[bytes] | None = None

    def launch(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=log, stderr=log, start_new_session=True, **self.options
            )
        script = f"read _; kill -s {self.stop_signal.name.removeprefix('SIG')} {self.process.pid}"
        self._watchdog = subprocess.Popen(["sh", "-c", script], stdin=subprocess.PIPE, start_new_session=True)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            with suppress(Exception):
                self.check()
                return
            time.sleep(0.05)
        raise CommandError(f"{self.command[0]} did not start:\n{(self.folder / 'log').read_text()[-3000:]}")

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self) -> None:
        """With no time to save anything, as in a crash."""
        if self.process:
            self._watchdog.communicate()
            self.process.wait()
            self.process = None
