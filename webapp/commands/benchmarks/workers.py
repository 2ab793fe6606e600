"""Two single-threaded workers against one, beside what this machine gives two processes that share nothing."""

import os
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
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

Run = tuple[float, float]  # seconds, and the cores that were busy meanwhile

HEADS = ("One, a minute", "Two, a minute", "Ratio", "Cores busy, one", "Cores busy, two")
LOOP_STEPS = 3_000_000


def report(options: Options) -> Iterator[str]:
    files = spread(options.files or [SAMPLE_PLAN], options.count)
    with scratch_site(options.stack) as site:
        site.environment |= dict.fromkeys(THREAD_SETTINGS, "1")
        ways: dict[str, Callable[[], list[Run]]] = {
            "Files through workers": partial(_workers, site, files),
            "Files in bare processes": partial(_processes, site, _recognise, files, SAMPLE_PLAN),
            "Rounds of a plain loop": partial(_processes, site, _loop, [LOOP_STEPS] * len(files), 1),
        }
        rows = []
        for name, measure in progress(ways.items(), "One, then two"):
            (one, *busy_one), (two, *busy_two) = measure()
            ratios = (f"{figure:.2f}" for figure in (one / two, *busy_one, *busy_two))
            rows.append([name, *(f"{60 * len(files) / seconds:.0f}" for seconds in (one, two)), *ratios])
    yield table([f"{len(files)} of each", *HEADS], rows)


def _workers(site: Site, files: list[Path]) -> list[Run]:
    """Each run has new processes, or the second would gain from having seen the files before."""
    session, runs = "", []
    for count in (1, 2):
        site.start(has_worker=False)
        session = session or site.clients()[0].session
        for _ in range(count):
            site.spawn("^Ready", "worker", "--queues=recognition", "--threads=1")
        runs.append(_run(partial(_batch, Client(site.url, session), files)))
        site.stop()
    return runs


def _batch(client: Client, files: list[Path]) -> float:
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


def _processes(site: Site, work: Callable[[Any], None], inputs: Sequence[object], warming: object) -> list[Run]:
    runs = []
    for count in (1, 2):
        with site.pool(count) as pool:
            warm: set[int] = set()
            while len(warm) < count:
                warm.update(pool.map(partial(_warm_up, work), [warming] * count))
            runs.append(_run(lambda: milliseconds(lambda: list(pool.map(work, inputs))) / 1000))
    return runs


def _run(work: Callable[[], float]) -> Run:
    before = _busy_seconds()
    seconds = work()
    return seconds, (_busy_seconds() - before) / seconds


def _busy_seconds() -> float:
    """Of the whole machine, on Linux."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def _warm_up(work: Callable[[Any], None], given: object) -> int:
    work(given)
    time.sleep(0.1)  # so that the other process gets its turn
    return os.getpid()


_recogniser = cache(Recogniser.load)


def _recognise(file: Path) -> None:
    recognise_file(_recogniser(), file.read_bytes())


def _loop(steps: int) -> None:
    sum(step * step for step in range(steps))
