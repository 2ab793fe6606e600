"""Runs the ASGI application under uvicorn, in this process or in several."""

import multiprocessing
import os
import signal
import socket
import threading
from typing import Any

import uvicorn
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess


class WebServer:
    def __init__(self, listener: socket.socket, processes: int) -> None:
        self.listener = listener
        config = uvicorn.Config(
            f"{__name__}:application",
            factory=True,
            workers=processes,
            lifespan="off",
            log_config=None,
            ws_max_size=2**16,
            timeout_keep_alive=75,  # the default 5 s is a usual pause between edits, and a save then meets a reset
            timeout_graceful_shutdown=3,
            timeout_worker_healthcheck=60,  # a process that is only busy must not be taken for hung
        )
        self.server = uvicorn.Server(config) if processes == 1 else Multiprocess(config, [listener])

    def run(self) -> None:
        if isinstance(self.server, Multiprocess):
            self.server.run()
        else:
            self.server.run([self.listener])

    def stop(self) -> None:
        if isinstance(self.server, Multiprocess):
            self.server.should_exit.set()
        else:
            self.server.should_exit = True


def application() -> Any:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    loaded = import_string("webapp.asgi.application")
    threading.Thread(target=import_string("webapp.projects.drawings.warm_up"), name="warm-up").start()
    return loaded


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    """Or a `serve` that was killed would leave processes that hold its port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
