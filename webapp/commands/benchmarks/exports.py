"""Times every export, on a furnished plan of 15 rooms and on one of 150."""

import io
import itertools
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from webapp.branding.logos import STORED_SIZE
from webapp.commands.benchmarks.plans import furnished_plan
from webapp.exports import FORMATS, download
from webapp.exports.options import Brand, Options

SIZES = ((5, 3), (15, 10))

# No two runs see the same plan, so that no cache of shapes or pictures can answer for one.
_runs = itertools.count(1)


def report(repeats: int = 5) -> Iterator[str]:
    """Lines of a table: the median milliseconds of each export, after one run that loads its libraries."""
    logo = io.BytesIO()
    Image.radial_gradient("L").resize(STORED_SIZE).convert("RGB").save(logo, "PNG")
    options = Options(units="both", address="12 Mill Lane", brand=Brand(logo.getvalue(), "#14365d", "Agency"))
    cases = {kind: (kind, options) for kind in FORMATS}
    cases |= {f"{kind}, textured": (kind, replace(options, theme="textured")) for kind in ("png", "jpg", "pdf")}
    yield f"{'Export, in ms':<16}{'15 rooms':>10}{'150 rooms':>11}{'ratio':>7}"
    for name, (kind, chosen) in cases.items():
        _milliseconds(kind, chosen, SIZES[0])
        usual, large = (statistics.median(_milliseconds(kind, chosen, size) for _ in range(repeats)) for size in SIZES)
        yield f"{name:<16}{usual:10.0f}{large:11.0f}{large / usual:7.1f}"


def _milliseconds(kind: str, options: Options, size: tuple[int, int]) -> float:
    plan = furnished_plan(*size, stretch=1 + next(_runs) / 10_000)
    start = time.perf_counter()
    download(plan, kind, "plan", options)
    return 1000 * (time.perf_counter() - start)
