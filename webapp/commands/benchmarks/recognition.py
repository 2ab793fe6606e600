import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from django.core.management import CommandError
from PIL import Image

from ml.evaluation.speed import largest_sheet, peak_memory, time_pages
from ml.recognition.pages import InputError, read_pages
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.tables import progress, table

WARMING_PLANS = 10  # a worker that has been busy holds more than a fresh one


def report(options: Options) -> Iterator[str]:
    files, rows = options.files, []
    timings = list(progress(time_pages(_first_pages(files)), "Timing", len(files)))
    for name, summary in (("Median", statistics.median), ("Total", sum), ("Slowest", max)):
        ours, stock = (summary(column) for column in zip(*timings, strict=True))
        rows.append([name, f"{ours:.2f}", f"{stock:.2f}", f"{ours / stock:.2f}"])
    yield table([f"Seconds, {len(files)} plans", "Floorsmith", "RapidOCR", "Ratio"], rows)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        usual = (path.read_bytes() for path in files[:WARMING_PLANS])
        peak = pool.submit(peak_memory, *usual, largest_sheet(next(_first_pages(files)))).result()
    yield f"Peak memory on a 100-megapixel sheet: {peak / 1e9:.2f} GB"


def _first_pages(files: Sequence[Path]) -> Iterator[Image.Image]:
    for path in files:
        try:
            yield next(read_pages(path.read_bytes()))
        except InputError as error:
            raise CommandError(f"{path}: {error}") from error
