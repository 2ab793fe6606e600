"""Runs a crew of Celery workers, for `serve` and for `worker`."""

import logging
import os
import signal
import subprocess
import sys
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from webapp.jobs.models import Worker
from webapp.jobs.recovery import dismiss, dismiss_ended

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.1
PACKAGE_ROOT = Path(__file__).parents[2]
THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")
# By default torch's threads spin for milliseconds while they wait, which on a busy machine starves the one awaited.
THREAD_MANNERS = {"GOMP_SPINCOUNT": "2000"}


class Supervisor(threading.Thread):
    """Starts the crew, starts it again if it dies, and gives up on one that never gets ready.

    `sizes` is the number of processes for each queue.
    """

    def __init__(
        self,
        sizes: Mapping[str, int],
        on_ready: Callable[[], None],
        on_failure: Callable[[], None],
        threads: int | None = None,
    ) -> None:
        super().__init__(name="supervisor", daemon=True)
        self.sizes, self.on_ready, self.on_failure, self.threads = sizes, on_ready, on_failure, threads
        self.crew = uuid.uuid4().hex
        self.has_failed = False
        self._stopping = threading.Event()

    @property
    def workers(self) -> list[Worker]:
        return list(Worker.objects.filter(crew=self.crew).order_by("pk"))

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        try:
            with _despite_outages():
                dismiss_ended(Worker.objects.all())
            while self._run_crew() and not self._stopping.is_set():
                logger.warning("The worker stopped unexpectedly; starting another.")
                self.crew = uuid.uuid4().hex
        finally:
            if not self._stopping.is_set():
                self.has_failed = True
                self.on_failure()

    def _run_crew(self) -> bool:
        """Returns when the crew has ended: whether it ever was ready."""
        was_ready = False
        # Its own process group lets us end the pool with it. It watches the pipe, and ends itself if we are killed.
        with subprocess.Popen(
            [sys.executable, "-m", "workers", self.crew, *(f"{kind}={size}" for kind, size in self.sizes.items())],
            stdin=subprocess.PIPE,
            start_new_session=True,
            cwd=PACKAGE_ROOT,  # `-m` looks here first, so it finds our `workers` whatever is in the user's folder
            env=self._environment(),
        ) as launcher:
            try:
                while launcher.poll() is None and not self._stopping.wait(CHECK_SECONDS):
                    if not was_ready:
                        with _despite_outages():
                            if was_ready := len(self.workers) >= sum(self.sizes.values()):
                                self.on_ready()
            finally:
                # No grace is needed: a job that is cut short is queued again at once.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(launcher.pid, signal.SIGKILL)
        with _despite_outages():
            dismiss(Worker.objects.filter(crew=self.crew))
        return was_ready

    def _environment(self) -> dict[str, str]:
        paths = {"FLOORSMITH_DATA": settings.DATA_DIR, "FLOORSMITH_WEIGHTS": settings.RECOGNITION_WEIGHTS}
        environment = THREAD_MANNERS | dict(os.environ) | {name: str(path) for name, path in paths.items() if path}
        threads, processes = self.threads, self.sizes.get("recognition", 1)
        if not threads and processes > 1 and THREAD_SETTINGS[0] not in environment:
            threads = max(1, (os.cpu_count() or 1) // processes)
        if threads:
            environment |= dict.fromkeys(THREAD_SETTINGS, str(threads))
        # A pool's threads and sockets do not survive a fork.
        return environment | {"FLOORSMITH_DB_CONNECTIONS": "0"}


@contextmanager
def _despite_outages() -> Iterator[None]:
    """For what a later check, or any worker's sweep, makes up for."""
    try:
        yield
    except Error as error:
        logger.warning("The database did not answer: %s", error)
    finally:
        connection.close()
