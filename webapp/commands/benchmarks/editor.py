"""A drag's frames, the 3D view's delay and the script's size."""

from collections.abc import Iterator

import numpy as np

from webapp.commands.benchmarks.browser import EDITOR, signed_in_page, visit
from webapp.commands.benchmarks.gestures import drag_frames, model_delays, script_bytes
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.plans import grid_of_rooms
from webapp.commands.benchmarks.site import running_site
from webapp.commands.benchmarks.tables import progress, table

SIZES = ((4, 2), (6, 5), (20, 15))
HEADS = ("Rooms", "Script a frame, processor time", "Script a frame, by the clock", "3D loaded", "3D drawn")


def report(options: Options) -> Iterator[str]:
    with running_site(options.stack) as site:
        (client,) = site.clients()
        rows, loaded = [], 0
        with signed_in_page(client) as page:
            for columns, depth in progress(SIZES, "Editing"):
                visit(page, f"/projects/{client.draw(grid_of_rooms(columns, depth))}", EDITOR)
                loaded = loaded or script_bytes(page)
                timings = *drag_frames(page).T, *model_delays(page, options.repeats).T
                figures = (np.percentile(times, [50, 95]) for times in timings)
                rows.append([str(columns * depth), *(f"{median:.1f} / {slow:.1f}" for median, slow in figures)])
    yield "Milliseconds, median / 95%"
    yield table(HEADS, rows)
    yield f"Compressed script, up to an open editor: {loaded / 1000:.0f} kB"
