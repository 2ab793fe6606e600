"""Each export on its own, with a logo, Japanese names and both units."""

import io
import statistics
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from webapp.branding.logos import STORED_SIZE
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.plans import unseen_plan
from webapp.commands.benchmarks.tables import milliseconds, progress, table
from webapp.exports import FORMATS, download
from webapp.exports.options import Brand
from webapp.exports.options import Options as Look


def report(options: Options) -> Iterator[str]:
    logo = io.BytesIO()
    Image.radial_gradient("L").resize(STORED_SIZE).convert("RGB").save(logo, "PNG")
    look = Look(units="both", address="12 Mill Lane", brand=Brand(logo.getvalue(), "#14365d", "Agency"))
    cases = {kind: (kind, look) for kind in FORMATS}
    cases |= {f"{kind}, textured": (kind, replace(look, theme="textured")) for kind in ("png", "jpg", "pdf")}
    rows: list[list[str | float]] = []
    for name, (kind, chosen) in progress(cases.items(), "Exporting"):
        _time(kind, chosen, 1)  # loads its libraries
        times = ([_time(kind, chosen, size) for _ in range(options.repeats)] for size in (1, 10))
        rows.append([name, *map(statistics.median, times)])
    yield table(["Milliseconds", "15 rooms", "150 rooms"], rows)


def _time(kind: str, look: Look, times: int) -> float:
    plan = unseen_plan(times)
    return milliseconds(lambda: download(plan, kind, "plan", look))
