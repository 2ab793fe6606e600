import json
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from PIL import Image
from shapely.errors import ShapelyError
from tqdm import tqdm

from ml.evaluation.drawings import Drawing
from ml.evaluation.report import overlay, write_report
from ml.evaluation.scoring import Scores
from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.recognition.pages import InputError, read_pages
from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.pipeline import Recogniser
from ml.recognition.segmenter import SHIPPED_WEIGHTS
from ml.recognition.steps import Steps
from webapp.exports.names import plain

STEPS = [step.name for step in fields(Steps)]
NOTHING: dict[str, Any] = {"type": "FeatureCollection", "features": []}


class Command(BaseCommand):
    help = "Recognises a folder of labelled plans, and writes their figures and a page of overlays, worst first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("images", metavar="DIR", type=Path, help="pictures or PDFs, each with plan GeoJSON of the same name")
        add("--truth", metavar="DIR", type=Path, help="where that GeoJSON is (default: beside the pictures)")
        add("--out", metavar="DIR", type=Path, required=True, help="folder for the figures, page and results")
        add("--weights", type=Path, default=SHIPPED_WEIGHTS, help="in place of the shipped ones")
        add("--off", nargs="+", choices=STEPS, default=(), help="steps to switch off")
        add("--on", nargs="+", choices=STEPS, default=(), help="steps to switch on")

    def handle(self, *, images: Path, out: Path, weights: Path, **options: Any) -> None:
        truth = options["truth"] or images
        if missing := [path for path in (images, truth, weights) if not path.exists()]:
            raise CommandError(f"{missing[0]} does not exist.")
        if (out / "results").resolve() == truth.resolve():
            raise CommandError("The results would replace the truth. Choose another --out.")
        pairs = [
            (path, truth / f"{path.stem}.geojson") for path in sorted(images.glob("*")) if path.suffix != ".geojson"
        ]
        pairs = [(path, labels) for path, labels in pairs if labels.is_file()]
        if not pairs:
            raise CommandError(f"No picture in {images} has a .geojson of its name in {truth}.")
        steps = Steps(**dict.fromkeys(options["on"], True) | dict.fromkeys(options["off"], False))
        recogniser, scores = Recogniser.load(weights, steps), Scores()
        for folder in ("results", "overlays"):
            (out / folder).mkdir(parents=True, exist_ok=True)
        for path, labels in tqdm(pairs, "Evaluating", unit="plan", disable=None):
            wanted, (page, data) = _truth(labels), self._recognise(recogniser, path)
            (out / "results" / labels.name).write_text(json.dumps(data))
            found = Drawing(data)
            scores.add(path.stem, found, wanted)
            overlay(page, found, wanted).save(out / "overlays" / f"{path.stem}.jpg", quality=85)
        table = scores.table()
        (out / "figures.json").write_text(json.dumps({"sets": table, "plans": scores.plans}, indent=1))
        write_report(out / "index.html", table, scores.plans)
        self.stdout.write(plain(f"{'':12}" + "".join(f"{group[:7]:>8}" for group in table)))
        for name in table["all"]:
            self.stdout.write(f"{name:12}" + "".join(f"{row.get(name, '-'):>8}" for row in table.values()))
        self.stdout.write(f"The overlays are in {out / 'index.html'}")

    def _recognise(self, recogniser: Recogniser, path: Path) -> tuple[Image.Image, dict[str, Any]]:
        """The first page, and its result. A refusal scores as an empty plan."""
        page = Image.new("RGB", (1, 1), "white")
        try:
            data = path.read_bytes()
            page, stated, photo = next(plan_pages(data))
            floors = recogniser.recognise_page(page, 0, None, stated, photo)
            return next(read_pages(data)) if photo else page, to_geojson(Plan(floors=floors))
        except InputError as error:
            self.stderr.write(plain(f"{path}: {error}"))
            return page, NOTHING


def _truth(path: Path) -> Drawing:
    try:
        return Drawing.read(path)
    except (ValueError, LookupError, TypeError, ShapelyError) as error:
        raise CommandError(f"{path} is not plan GeoJSON: {error!r}") from error
