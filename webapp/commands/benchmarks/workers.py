"""Two single-threaded workers against one, beside what this machine gives two processes that share nothing."""

import os
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

from ml.evaluation.speed import recognise_file
from ml.recognition.pipeline import Recogniser
from webapp.commands.benchmarks.client import Client, is_active, wait_for
from webapp.commands.benchmarks.options import Options, spread
from webapp.commands.benchmarks.site import Site, scratch_site
from webapp.commands.benchmarks.tables import milliseconds, progress, table
from webapp.jobs.supervisor import THREAD_SETTINGS
from webapp.projects.sample import SAMPLE_PLAN

Timer = Callable[[Sequence[Path]], float]  # works through these files, and gives the seconds

HEADS = ("One, a minute", "Two, a minute", "Ratio", "Cores busy, one", "Cores busy, two")
LOOP_STEPS = 3_000_000


def report(options: Options) -> Iterator[str]:
    """One and two take turns at the same inputs, since a shared machine's speed drifts from minute to minute."""
    files = spread(options.files or [SAMPLE_PLAN], options.count * options.repeats)
    rounds = [files[start :: options.repeats] for start in range(options.repeats)]
    ways: dict[str, Callable[[Site, int], AbstractContextManager[Timer]]] = {
        "Files through workers": _workers,
        "Files in bare processes": partial(_processes, _recognise),
        "Rounds of a plain loop": partial(_processes, _loop),
    }
    rows = []
    for name, start in ways.items():
        seconds, busy = {1: 0.0, 2: 0.0}, {1: 0.0, 2: 0.0}
        with ExitStack() as running:
            timers = {}
            for count in seconds:
                site = running.enter_context(scratch_site(options.stack))
                site.environment |= dict.fromkeys(THREAD_SETTINGS, "1")
                timers[count] = running.enter_context(start(site, count))
            for number, inputs in enumerate(progress(rounds, name)):
                for count in (2, 1) if number % 2 else (1, 2):
                    before = _busy_seconds()
                    seconds[count] += timers[count](inputs)
                    busy[count] += _busy_seconds() - before
        ratios = seconds[1] / seconds[2], *(busy[count] / seconds[count] for count in seconds)
        rows.append(
            [name, *(f"{60 * len(files) / one:.0f}" for one in seconds.values()), *map("{:.2f}".format, ratios)]
        )
    yield table([f"{len(files)} of each", *HEADS], rows)


@contextmanager
def _workers(site: Site, count: int) -> Iterator[Timer]:
    site.start(has_worker=False)
    for _ in range(count):
        site.spawn("^Ready", "worker", "--queues=recognition", "--threads=1")
    yield partial(_batch, site.clients()[0])


def _batch(client: Client, files: Sequence[Path]) -> float:
    """By the server's clock, since asking it often would take a worker's share of the processor."""
    batch = str(uuid.uuid4())
    *_, last = (client.upload(file.name, file.read_bytes(), batch=batch) for file in files)
    wait_for(lambda: not is_active(client.get(f"projects/{last}/")["job"]), pause=1)

    def finished() -> Any:
        projects = client.get(f"projects/?batch={batch}&limit=1000")["results"]
        return not any(is_active(project["job"]) for project in projects) and projects

    projects = wait_for(finished, pause=1)
    times = [datetime.fromisoformat(project[name]) for project in projects for name in ("created_at", "updated_at")]
    return (max(times) - min(times)).total_seconds()


@contextmanager
def _processes(work: Callable[[Path], None], site: Site, count: int) -> Iterator[Timer]:
    with site.pool(count) as pool:
        warm: set[int] = set()
        while len(warm) < count:
            warm.update(pool.map(_warm_up, [work] * count))
        yield lambda inputs: milliseconds(lambda: list(pool.map(work, inputs))) / 1000


def _busy_seconds() -> float:
    """Of the whole machine, on Linux."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def _warm_up(work: Callable[[Path], None]) -> int:
    work(SAMPLE_PLAN)
    time.sleep(0.1)  # so that the other process gets its turn
    return os.getpid()


_recogniser = cache(Recogniser.load)


def _recognise(file: Path) -> None:
    recognise_file(_recogniser(), file.read_bytes())


def _loop(_: Path) -> None:
    sum(step * step for step in range(LOOP_STEPS))
