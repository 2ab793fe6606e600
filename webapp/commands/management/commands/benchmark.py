import statistics
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError
from PIL import Image
from tqdm import tqdm

from ml.completion.completer import Completer
from ml.evaluation.completion.speed import time_completions
from ml.evaluation.speed import largest_sheet, peak_memory, time_pages
from ml.plan.geojson import GeoJSONError
from ml.recognition.pages import InputError, read_pages

WARMING_PLANS = 10  # a worker that has been busy holds more than a fresh one
# The subjects that make their own inputs: the module whose `report` gives the lines to print, and what it times.
REPORTS = {
    "editor": ("benchmarks.editor", "a drag's frames, the 3D view's delay and the script's size, in Chromium"),
    "exports": ("benchmarks.exports", "each format, on 15 rooms and on 150"),
    "projects": ("benchmarks.projects", "the list of 10,000 projects"),
}


class Command(BaseCommand):
    help = "Times a part of Floorsmith."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        subjects = parser.add_subparsers(dest="subject", required=True)
        plans = subjects.add_parser("recognition", help="its time against stock RapidOCR's, and its memory")
        plans.add_argument("files", metavar="FILE", type=Path, nargs="+", help="plans; each one's first page is used")
        partials = subjects.add_parser("completion", help="its time for the best answer, and for three alternatives")
        partials.add_argument("files", metavar="PARTIAL", type=Path, nargs="+")
        for name, (_, about) in REPORTS.items():
            subjects.add_parser(name, help=about)

    def handle(self, *, subject: str, **options: Any) -> None:
        if subject == "recognition":
            self.time_recognition(options["files"])
        elif subject == "completion":
            self.time_completion(options["files"])
        else:
            self.print_report(REPORTS[subject][0])

    def print_report(self, module: str) -> None:
        try:
            report = import_module(f"webapp.commands.{module}").report
        except ModuleNotFoundError as error:
            raise CommandError(f"This needs {error.name}: run `scripts/setup python-dev frontend`.") from error
        for line in report():
            self.stdout.write(line)

    def time_completion(self, files: list[Path]) -> None:
        completer = Completer.load()
        self.stdout.write(f"{f'{len(files)} plans, in ms':>20}  median     95%  slowest")
        for name, count in (("best answer", 1), ("3 alternatives", 3)):
            try:
                seconds = list(time_completions(completer, map(Path.read_bytes, files), count))
            except (InputError, GeoJSONError, OSError) as error:
                raise CommandError(error) from error
            median, high, slowest = 1000 * np.percentile(seconds, [50, 95, 100])
            self.stdout.write(f"{name:>20}{median:8.0f}{high:8.0f}{slowest:9.0f}")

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
