"""How soon `serve` is ready, and whether the first use of anything is slower than later ones."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from webapp.commands.benchmarks import inputs
from webapp.commands.benchmarks.client import Client
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.plans import furnished_plan, unseen_plan
from webapp.commands.benchmarks.site import scratch_site
from webapp.commands.benchmarks.tables import milliseconds, progress, table
from webapp.exports import FORMATS


def report(options: Options) -> Iterator[str]:
    file = options.files[0].read_bytes() if options.files else inputs.picture(2)  # not what the worker warmed up on
    with scratch_site(options.stack) as site:
        starts = [milliseconds(site.start)]
        rows: list[list[str | float]] = []
        for name, prepare in progress(_uses(site.clients()[0], file).items(), "Using"):
            first, *later = (milliseconds(prepare()) for _ in range(1 + options.repeats))
            rows.append([name, first, usual := statistics.median(later), f"{first / usual:.2f}"])
        for _ in progress(range(options.repeats), "Restarting"):
            site.stop()
            starts.append(milliseconds(site.start))
    rows.insert(0, ["Start", starts[0], usual := statistics.median(starts[1:]), f"{starts[0] / usual:.2f}"])
    yield table(["Milliseconds", "First", "Later", "Ratio"], rows)


def _uses(client: Client, file: bytes) -> dict[str, Callable[[], Callable[[], object]]]:
    """Each prepares one use, and returns what is to be timed."""
    rooms = furnished_plan(3, 1)

    def export(kind: str) -> Callable[[], object]:
        return partial(client.download, f"projects/{client.draw(unseen_plan(1))}/export/{kind}/")

    return {
        "Upload": lambda: partial(client.add, "plan", file),
        "Complete": lambda: partial(client.complete, client.draw(rooms), rooms),
        **{f"Export {kind}": partial(export, kind) for kind in FORMATS},
    }
