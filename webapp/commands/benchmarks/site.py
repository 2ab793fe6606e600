import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from django.core.management import CommandError

SETTINGS = ("FLOORSMITH_", "DATABASE_URL", "REDIS_URL")


def default_settings(data: str) -> dict[str, str]:
    """The environment for a server that must touch no real installation."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    return kept | {"FLOORSMITH_DATA": data}


@contextmanager
def scratch_site() -> Iterator[str]:
    """Yields its set-up link, once the worker has stopped competing for the processor."""
    command = [sys.executable, "-m", "manage", "serve", "--port", "0"]
    with (
        TemporaryDirectory() as data,
        subprocess.Popen(
            command, env=default_settings(data), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as server,
    ):
        try:
            output = ""
            for line in server.stdout or ():
                output += line
                if line.startswith("Ready") and (link := re.search(r"http://\S+/setup#\S+", output)):
                    break
            else:
                raise CommandError(f"The server did not start:\n{output}")
            yield link[0]
        finally:
            server.terminate()
