import re
import threading
from pathlib import Path

from webapp.scratch.processes import descendants

Sample = dict[str, float]


def watch_memory(server: int, is_over: threading.Event) -> list[Sample]:
    """Every other second, in megabytes. Pages that processes share are divided between them. Linux only."""
    samples, family = [], descendants(server)
    while True:
        workers = [_megabytes(process) for process in family]
        samples.append({"Web process": _megabytes(server), "Largest worker": max(workers), "All workers": sum(workers)})
        if is_over.wait(2):
            return samples


def _megabytes(process: int) -> float:
    (kibibytes,) = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
    return int(kibibytes) * 1024 / 1e6
