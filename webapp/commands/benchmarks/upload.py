"""What the server, the queue and the browser add to a recognition."""

import time
from collections.abc import Iterator

from ml.evaluation.speed import recognise_file
from ml.recognition.pipeline import Recogniser
from webapp.commands.benchmarks.browser import EDITOR, PROJECTS, signed_in_page, until_shown, visit
from webapp.commands.benchmarks.options import Options, spread
from webapp.commands.benchmarks.site import running_site
from webapp.commands.benchmarks.tables import SPREAD, progress, spread_of, table
from webapp.loading import loading
from webapp.projects.sample import SAMPLE_PLAN

SIDE_PANEL = "//aside[@aria-label='Details']"
NOTE_CHOICE = "addEventListener('change', (event) => (window.chosenAt = event.timeStamp), { capture: true })"


def report(options: Options) -> Iterator[str]:
    """The two take turns. A file with no plan on it is left out."""
    with loading():
        recogniser = Recogniser.load()
    recognise_file(recogniser, SAMPLE_PLAN.read_bytes())
    alone, whole, tools = [], [], []
    with running_site(options.stack) as site, signed_in_page(*site.clients()) as page:
        for file in progress(spread(options.files or [SAMPLE_PLAN], options.count), "Uploading"):
            visit(page, "/", PROJECTS)
            start = time.perf_counter()
            if not recognise_file(recogniser, file.read_bytes()):
                continue
            alone.append(1000 * (time.perf_counter() - start))
            page.evaluate(NOTE_CHOICE)
            page.set_input_files("input[type=file]", file)
            editable, furnished = (until_shown(page, part) for part in (EDITOR, SIDE_PANEL))
            whole.append(editable - page.evaluate("chosenAt"))
            tools.append(furnished - editable)
    rows = {
        "Recognition alone": alone,
        "From choosing the file to an editable plan": whole,
        "The difference": [taken - needed for taken, needed in zip(whole, alone, strict=True)],
        "Then, until the toolbars and the panel are there": tools,
    }
    yield table([f"Milliseconds, {len(whole)} files", *SPREAD], ([name, *spread_of(row)] for name, row in rows.items()))
