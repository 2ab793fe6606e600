import re
import subprocess
import threading
from pathlib import Path

Sample = dict[str, float]


def watch_memory(server: int, is_over: threading.Event) -> list[Sample]:
    """Every other second, in megabytes. Pages that processes share are divided between them. Linux only."""
    samples, family = [], _descendants(server)
    while True:
        workers = [_megabytes(process) for process in family]
        samples.append({"Web process": _megabytes(server), "Largest worker": max(workers), "All workers": sum(workers)})
        if is_over.wait(2):
            return samples


def _megabytes(process: int) -> float:
    (kibibytes,) = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
    return int(kibibytes) * 1024 / 1e6


def _descendants(process: int) -> list[int]:
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    parents, family = [tuple(map(int, row.split())) for row in rows], [process]
    for member in family:
        family += [child for child, parent in parents if parent == member]
    return family[1:]
