"""The workers as `serve` runs them: one for each kind of job, in our process group, with a pipe from `serve` as input.

They are forked, so Django is loaded once for all. When one ends, all do, and `serve` starts them again.
"""

import os
import signal
import sys
import threading
from multiprocessing import get_context

import django
from django.conf import settings

from workers.app import app


def work(kind: str) -> None:
    if kind == "export":
        os.nice(10)  # nobody sits waiting for one
    size = settings.RECOGNITION_WORKERS if kind == "recognition" else 1
    options = [f"--queues={kind}", f"--hostname={kind}@%h", f"--concurrency={size}", "--pool=prefork"]
    app.worker_main(["--quiet", "worker", *options, "--without-gossip", "--without-mingle"])


def end_all() -> None:
    os.killpg(os.getpid(), signal.SIGKILL)


def end_with_serve() -> None:
    """The pipe closes however `serve` ends, even when it is killed outright."""
    os.read(sys.stdin.fileno(), 1)
    end_all()


if __name__ == "__main__":
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` has run them
    django.setup()
    app.loader.import_default_modules()
    for kind in settings.JOB_SECONDS:
        get_context("fork").Process(target=work, args=[kind]).start()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it would end us before we had ended the others
    threading.Thread(target=end_with_serve, daemon=True).start()
    os.wait()
    end_all()
