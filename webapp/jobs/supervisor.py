"""Runs the Celery workers beside the web server."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from webapp.jobs.recovery import recover_after_restart
from webapp.jobs.selectors import workers_by_kind

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.1
PACKAGE_ROOT = Path(__file__).parents[2]


class Supervisor(threading.Thread):
    """Starts the worker, starts it again if it dies, and gives up on one that never gets ready."""

    def __init__(self, on_ready: Callable[[], None], on_failure: Callable[[], None]) -> None:
        super().__init__(name="supervisor", daemon=True)
        self.on_ready, self.on_failure = on_ready, on_failure
        self.has_failed = False
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        try:
            while self._run_worker() and not self._stopping.is_set():
                logger.warning("The worker stopped unexpectedly; starting another.")
        finally:
            connection.close()
            if not self._stopping.is_set():
                self.has_failed = True
                self.on_failure()

    def _run_worker(self) -> bool:
        """Returns when the worker has ended: whether it ever was ready."""
        recover_after_restart()
        was_ready = False
        paths = {"FLOORSMITH_DATA": settings.DATA_DIR, "FLOORSMITH_WEIGHTS": settings.RECOGNITION_WEIGHTS}
        # Its own process group lets us end the pool with it. It watches the pipe, and ends itself if we are killed.
        with subprocess.Popen(
            [sys.executable, "-m", "workers"],
            stdin=subprocess.PIPE,
            start_new_session=True,
            cwd=PACKAGE_ROOT,  # `-m` looks here first, so it finds our `workers` whatever is in the user's folder
            env={**os.environ, **{name: str(path) for name, path in paths.items() if path}},
        ) as worker:
            try:
                while worker.poll() is None and not self._stopping.wait(CHECK_SECONDS):
                    if not was_ready and all(workers_by_kind().values()):
                        was_ready = True
                        self.on_ready()
            finally:
                # No grace is needed: a job that is cut short runs again at the next start.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(worker.pid, signal.SIGKILL)
        return was_ready
