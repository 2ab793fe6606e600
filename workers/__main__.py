"""The worker as `serve` runs it: leader of its own process group, with a pipe from `serve` as its input."""

import os
import signal
import sys
import threading

from workers.app import app


def end_with_serve() -> None:
    """The pipe closes however `serve` ends, even when it is killed outright."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` has run them
    threading.Thread(target=end_with_serve, daemon=True).start()
    app.worker_main(["--quiet", "worker", "--pool=prefork", "--without-gossip", "--without-mingle"])
