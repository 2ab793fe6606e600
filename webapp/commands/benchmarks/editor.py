"""Times the editor in Chromium, against a server of its own. Needs Playwright, from the `dev` extra."""

from collections.abc import Iterator

import numpy as np
from playwright.sync_api import sync_playwright

from webapp.commands.benchmarks.browser import find_chromium
from webapp.commands.benchmarks.gestures import drag_frames, model_delays, open_plan, script_bytes
from webapp.commands.benchmarks.plans import grid_of_rooms
from webapp.commands.benchmarks.site import scratch_site

# Columns and rows of rooms, and the number of gestures that the 3D view is timed on.
SIZES = ((4, 2, 12), (6, 5, 12), (20, 15, 12))


def report() -> Iterator[str]:
    program = find_chromium()
    with scratch_site() as setup_link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(setup_link)
        page.get_by_label("Email").fill("benchmark@example.com")
        page.locator("input[name=password]").fill(setup_link[-20:])
        page.get_by_role("button", name="Create account").click()
        page.get_by_role("button", name="Draw a plan").click()
        page.get_by_role("application").wait_for()
        yield f"Compressed script, up to an open editor: {script_bytes(page) / 1000:.0f} kB"
        yield "Milliseconds       Script in a frame of a drag      From a gesture's end to 3D"
        yield " " * 10 + "".join(f"{name:>18}" for name in ("processor", "by the clock", "loaded", "drawn"))
        yield " " * 10 + "    median     95%" * 4
        for columns, rows, gestures in SIZES:
            open_plan(page, grid_of_rooms(columns, rows))
            timings = *drag_frames(browser, page).T, *model_delays(page, gestures).T
            figures = [np.percentile(times, [50, 95]) for times in timings]
            yield f"{columns * rows:4} rooms" + "".join(f"{median:10.1f}{slow:8.1f}" for median, slow in figures)
