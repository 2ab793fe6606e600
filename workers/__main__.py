"""`python -m workers CREW KIND=PROCESSES...`, as the supervisor runs it: in a process group, with a pipe as input.

A Celery worker is forked for each kind, so Django is loaded once for all. When one ends, all do, and are started again.
"""

import os
import signal
import sys
import threading
from multiprocessing import get_context

import django
from django.conf import settings

from webapp.loading import loading
from workers.app import app

# How long a job that is past its time limit has to stop, before Celery kills its process.
GRACE_SECONDS = 10


def work(kind: str, size: str) -> None:
    seconds = settings.JOB_SECONDS[kind]
    pool = [f"--queues={kind}", f"--hostname={kind}@%h", f"--concurrency={size}", "--pool=prefork"]
    limits = [f"--soft-time-limit={seconds}", f"--time-limit={seconds + min(seconds, GRACE_SECONDS)}"]
    app.worker_main(
        ["--quiet", "worker", *pool, *limits, "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )


def end_all() -> None:
    os.killpg(os.getpid(), signal.SIGKILL)


def end_with_supervisor() -> None:
    """The pipe closes however that ends, even when it is killed outright."""
    os.read(sys.stdin.fileno(), 1)
    end_all()


if __name__ == "__main__":
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.conf.crew = sys.argv[1]
    with loading():
        django.setup()
        app.loader.import_default_modules()
    for kind_and_size in sys.argv[2:]:
        get_context("fork").Process(target=work, args=kind_and_size.split("=")).start()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it would end us before we had ended the others
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    os.wait()
    end_all()
