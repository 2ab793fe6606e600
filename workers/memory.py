"""glibc keeps the memory that a large page needed, in pieces that the next cannot use, so a worker would creep up."""

import ctypes
import mmap
import sys
from pathlib import Path

# Not after every job: the next would spend a tenth of its time on getting the same memory again.
SLACK_BYTES = 300 * 2**20


class Trimmer:
    """Gives freed memory back to the system, whenever the process has grown by more than the slack."""

    def __init__(self) -> None:
        self._least = sys.maxsize

    def trim(self) -> None:
        if sys.platform == "linux":
            held = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
            self._least = min(self._least, held)
            if held > self._least + SLACK_BYTES:
                ctypes.CDLL("libc.so.6").malloc_trim(0)
