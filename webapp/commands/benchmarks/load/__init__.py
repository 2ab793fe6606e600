"""Users who edit, sockets that listen and a batch of uploads, all at once. Fails on any error or lost update."""

import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.core.management import CommandError

from webapp.commands.benchmarks.client import wait_for
from webapp.commands.benchmarks.load.editors import Editor
from webapp.commands.benchmarks.load.listeners import listening
from webapp.commands.benchmarks.load.memory import Sample, watch_memory
from webapp.commands.benchmarks.options import Options, spread
from webapp.commands.benchmarks.plans import unseen_plan
from webapp.commands.benchmarks.site import running_site
from webapp.commands.benchmarks.tables import SPREAD, progress, spread_of, table
from webapp.jobs.recovery import GAVE_UP
from webapp.projects.sample import SAMPLE_PLAN

SOCKETS_EACH = 10
CONTESTED_EVERY = 5  # every so many users edit their plan from two tabs at once
LAST_FRAMES_SECONDS = 5  # a busy watcher rests for up to 2 s between looks


def report(options: Options) -> Iterator[str]:
    files = spread(options.files or [SAMPLE_PLAN], options.count)
    with running_site(options.stack) as site:
        uploader, *_ = clients = site.clients(options.users)
        own = [(client, client.draw(unseen_plan(1))) for client in clients]
        editors = [Editor(client, project, n) for n, (client, project) in enumerate(own + own[::CONTESTED_EVERY])]
        with listening(clients * SOCKETS_EACH) as listeners, ThreadPoolExecutor(len(editors) + 1) as pool:
            is_over, start = threading.Event(), time.perf_counter()
            memory = pool.submit(watch_memory, site.processes[0].pid, is_over)
            editing = [pool.submit(editor.run, is_over) for editor in editors]
            try:
                batch = [uploader.upload(file.name, file.read_bytes()) for file in progress(files, "Uploading")]
                for project in progress(batch, "Recognising"):
                    wait_for(partial(listeners[0].has_seen_end, project))
            finally:
                is_over.set()
            seconds = time.perf_counter() - start
            for future in editing:
                future.result()
            time.sleep(LAST_FRAMES_SECONDS)
        stored = {client: client.get("projects/?limit=1000")["results"] for client in clients}
        jobs = [project["job"] for project in stored[uploader] if project["job"]]
        errors = [error for editor in editors for error in editor.errors]
        faults = {
            "Failed requests": len(errors),
            "Acknowledged edits that were lost": sum(len(editor.lost_edits()) for editor in editors),
            "Sockets closed or out of date": sum(not one.is_up_to_date(stored[one.client]) for one in listeners),
            "Jobs that were given up": sum(job["error"] == GAVE_UP for job in jobs),
            "Errors in the server's log": site.output.count("Traceback"),
        }
        log = site.output

    saves = [taken for editor in editors for taken in editor.times]
    counts = {
        "Seconds": seconds,
        "Files recognised": sum(job["state"] == "done" for job in jobs),
        "Files refused with a reason": sum(job["state"] == "failed" for job in jobs),
        "Saves acknowledged": len(saves),
        "Saves refused as stale, and made again": sum(editor.conflicts for editor in editors),
        "Frames received": sum(listener.frames for listener in listeners),
    }
    yield table([f"{len(clients)} users, {len(listeners)} sockets, {len(files)} files", ""], (counts | faults).items())
    yield from sorted({job["error"] for job in jobs if job["error"]})
    if any(faults.values()):
        raise CommandError("\n".join(["The server did not bear the load.", *errors[:10], log[-3000:]]))
    yield table(["Milliseconds", *SPREAD], [["Save", *spread_of(saves)]])
    yield _memory_table(memory.result())


def _memory_table(samples: list[Sample]) -> str:
    quarters = [samples[n * len(samples) // 4 : -(-(n + 1) * len(samples) // 4)] for n in range(4)]
    rows: list[list[str | float]] = []
    for name in samples[0]:
        medians = (statistics.median(sample[name] for sample in quarter) for quarter in quarters)
        rows.append([name, *medians, max(sample[name] for sample in samples)])
    return table(["Median MB in each quarter", "1st", "2nd", "3rd", "4th", "Most"], rows)
