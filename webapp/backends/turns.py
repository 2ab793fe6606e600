import threading
from contextlib import AbstractContextManager, nullcontext

from django.db import connection

_turns = threading.Semaphore(2)


def turn_to_save() -> AbstractContextManager[object]:
    """For the whole of a save, parsing included.

    SQLite's writers poll for its one lock. Among many busy threads, the one that has it gets so little of the
    interpreter that others would wait until they gave up.
    """
    return _turns if connection.vendor == "sqlite" else nullcontext()
