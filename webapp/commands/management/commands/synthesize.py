import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from ml.synthesis.dataset import write_contact_sheet, write_sheet


class Command(BaseCommand):
    help = "Draws synthetic floor plans with exact labels, and a contact sheet of the first twenty."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, help="folder for the images and their plan GeoJSON")
        parser.add_argument("--count", type=int, default=100, help="how many sheets (default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--layouts", type=Path, help="a folder of plan GeoJSON to draw besides generated homes")
        parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one for each core)")

    def handle(self, *, out: Path, count: int, seed: int, layouts: Path | None, jobs: int, **options: Any) -> None:
        files = sorted(layouts.glob("*.geojson")) if layouts else []
        if layouts and not files:
            raise CommandError(f"There is no .geojson file in {layouts}.")
        if count < 1 or jobs < 1:
            raise CommandError("--count and --jobs must be at least 1.")
        out.mkdir(parents=True, exist_ok=True)
        # A fork would inherit OpenCV's thread pool without its threads, and hang.
        with ProcessPoolExecutor(jobs, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
            sheets = pool.map(partial(write_sheet, out, seed, files), range(count), chunksize=5)
            images = list(tqdm(sheets, "Drawing", total=count, unit="sheet"))
        write_contact_sheet(images, out / "contact-sheet.png")
        self.stdout.write(f"Wrote {count} sheets and {out / 'contact-sheet.png'}")
