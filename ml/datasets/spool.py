"""JSON whose lists are too long to keep in memory."""

import json
import shutil
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any


def compact(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class SpooledList:
    def __init__(self, stack: ExitStack) -> None:
        self.file, self.length = stack.enter_context(TemporaryFile()), 0  # noqa: SIM115

    def append(self, value: Any) -> None:
        self.file.write(b",\n" * bool(self.length) + compact(value))
        self.length += 1


def write_object(file: IO[bytes], members: dict[str, Any]) -> None:
    for number, (name, value) in enumerate(members.items()):
        file.write((b",\n" if number else b"{") + compact(name) + b":")
        if isinstance(value, SpooledList):
            file.write(b"[\n")
            value.file.seek(0)
            shutil.copyfileobj(value.file, file)
            file.write(b"]")
        else:
            file.write(compact(value))
    file.write(b"}\n")
