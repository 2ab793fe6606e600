import statistics
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from PIL import Image
from tqdm import tqdm

from ml.evaluation.speed import largest_sheet, peak_memory, time_pages
from ml.recognition.pages import InputError, read_pages

WARMING_PLANS = 10  # a worker that has been busy holds more than a fresh one


class Command(BaseCommand):
    help = "Times recognition or the editor."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        subjects = parser.add_subparsers(dest="subject", required=True)
        plans = subjects.add_parser("recognition", help="its time against stock RapidOCR's, and its memory")
        plans.add_argument("files", metavar="FILE", type=Path, nargs="+", help="plans; each one's first page is used")
        subjects.add_parser("editor", help="a drag's frames, the 3D view's delay and the script's size, in Chromium")

    def handle(self, *, subject: str, **options: Any) -> None:
        if subject == "editor":
            self.time_editor()
        else:
            self.time_recognition(options["files"])

    def time_editor(self) -> None:
        try:
            from webapp.commands.editor_benchmark import report
        except ModuleNotFoundError as error:
            raise CommandError("This needs Playwright: run `scripts/setup python-dev frontend`.") from error
        for line in report():
            self.stdout.write(line)

    def time_recognition(self, files: list[Path]) -> None:
        timings = list(tqdm(time_pages(_first_pages(files)), "Timing", len(files), unit="plan", disable=None))
        self.stdout.write(f"{len(files)} plans, in seconds  Floorsmith  RapidOCR     ratio")
        for name, summary in (("median", statistics.median), ("total", sum), ("slowest", max)):
            ours, stock = (summary(column) for column in zip(*timings, strict=True))
            self.stdout.write(f"{name:>20}{ours:12.2f}{stock:10.2f}{ours / stock:10.2f}")
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            usual = (path.read_bytes() for path in files[:WARMING_PLANS])
            peak = pool.submit(peak_memory, *usual, largest_sheet(next(_first_pages(files)))).result()
        self.stdout.write(f"Peak memory on a 100-megapixel sheet: {peak / 1e9:.2f} GB")


def _first_pages(files: list[Path]) -> Iterator[Image.Image]:
    for path in files:
        try:
            yield next(read_pages(path.read_bytes()))
        except (InputError, OSError) as error:
            raise CommandError(f"{path}: {error}") from error
