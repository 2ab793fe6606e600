import json
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from safetensors import SafetensorError
from tqdm import tqdm

from ml.completion.completer import Completer
from ml.completion.results import CompletionError
from ml.datasets.exported import exported_images, is_export
from ml.datasets.fingerprints import SPLITS
from ml.evaluation.completion.run import score_completer
from ml.evaluation.recognition import score_recogniser
from ml.evaluation.report import write_report
from ml.evaluation.scoring import Scores, Table, compared, figure_names
from ml.plan.geojson import GeoJSONError
from ml.recognition.pipeline import Recogniser
from ml.recognition.segmenter import SHIPPED_WEIGHTS
from ml.recognition.steps import Steps
from webapp.exports.names import plain

STEPS = [step.name for step in fields(Steps)]
Pairs = list[tuple[Path, Path]]


class Command(BaseCommand):
    help = "Recognises labelled plans or completes partial ones, and writes figures and overlays, worst first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "images", metavar="DIR", type=Path, help="an exported data set, or pictures with plan GeoJSON of their name"
        )
        add("--truth", metavar="DIR", type=Path, help="where that GeoJSON is (default: beside the pictures)")
        add("--split", choices=SPLITS, default="test", help="of an exported data set (default: %(default)s)")
        add("--out", metavar="DIR", type=Path, required=True, help="folder for the figures, page and results")
        add("--weights", type=Path, help="in place of the shipped ones")
        against = "also score these weights (by default the shipped ones), and compare"
        add("--against", metavar="OLD", type=Path, nargs="?", const=SHIPPED_WEIGHTS, help=against)
        add("--off", nargs="+", choices=[*STEPS, "refinement"], default=(), help="steps to switch off")
        add("--on", nargs="+", choices=STEPS, default=(), help="steps to switch on")
        add("--completion", action="store_true", help="DIR has partial plans, and --truth their whole homes")
        add("--align", action="store_true", help="with --completion: shift each result to fit best, for noisy input")

    def handle(self, *, images: Path, out: Path, weights: Path | None, against: Path | None, **options: Any) -> None:
        if missing := [path for path in (images, options["truth"], weights, against) if path and not path.exists()]:
            raise CommandError(f"{missing[0]} does not exist.")
        if options["completion"] and (against or options["on"] or {*options["off"]} - {"refinement"}):
            raise CommandError("--completion takes neither --against nor the steps of recognition.")
        if not options["completion"] and (options["align"] or "refinement" in options["off"]):
            raise CommandError("--align and --off refinement need --completion.")
        if options["completion"]:
            pairs = _partial_pairs(images, options["truth"])
        else:
            pairs = _pairs(images, options["truth"], options["split"])
        if pairs[0][1].parent.resolve() in ((out / "results").resolve(), (out / "old" / "results").resolve()):
            raise CommandError("The results would replace the truth. Choose another --out.")
        if options["completion"]:
            self._complete(pairs, out, weights, "refinement" not in options["off"], options["align"])
            return
        steps = Steps(**dict.fromkeys(options["on"], True) | dict.fromkeys(options["off"], False))
        old_recogniser = _load(against, steps) if against else None
        scores = self._score(_load(weights or SHIPPED_WEIGHTS, steps), pairs, out)
        table, earlier = scores.table(), None
        figures: dict[str, Any] = {"sets": table, "plans": scores.plans}
        if old_recogniser:
            old = self._score(old_recogniser, pairs, out / "old")
            figures["old"] = {"sets": old.table(), "plans": old.plans}
            table, earlier = compared(old.table()["all"], table["all"]), old.plans
        self._report(out, figures, table, earlier)

    def _complete(self, pairs: Pairs, out: Path, weights: Path | None, is_refined: bool, is_aligned: bool) -> None:
        progress = tqdm(pairs, "Evaluating", unit="plan", disable=None)
        try:
            table, plans = score_completer(Completer.load(weights), progress, out, self._warn, is_refined, is_aligned)
        except (GeoJSONError, CompletionError) as error:
            raise CommandError(error) from error
        self._report(out, {"sets": table, "plans": plans}, table, None)

    def _report(self, out: Path, figures: dict[str, Any], table: Table, earlier: Table | None) -> None:
        (out / "figures.json").write_text(json.dumps(figures, indent=1))
        write_report(out / "index.html", table, figures["plans"], earlier)
        self._print(table)
        self.stdout.write(f"The overlays of {len(figures['plans'])} plans are in {out / 'index.html'}")

    def _warn(self, problem: str) -> None:
        self.stderr.write(plain(problem))

    def _score(self, recogniser: Recogniser, pairs: Pairs, out: Path) -> Scores:
        progress = tqdm(pairs, "Evaluating", unit="plan", disable=None)
        try:
            return score_recogniser(recogniser, progress, out, self._warn)
        except GeoJSONError as error:
            raise CommandError(error) from error

    def _print(self, table: Table) -> None:
        self.stdout.write(plain(f"{'':12}" + "".join(f"{group[:7]:>8}" for group in table)))
        for name in figure_names(table):
            self.stdout.write(f"{name:12}" + "".join(f"{row.get(name, '-'):>8}" for row in table.values()))


def _pairs(images: Path, truth: Path | None, split: str) -> Pairs:
    """Each picture, with its truth."""
    if not images.is_dir():
        raise CommandError(f"{images} is not a folder. If it is an exported data set, unpack it with `tar xf`.")
    if is_export(images):
        pictures = exported_images(images, split)
        if not pictures:
            raise CommandError(f"The {split} split of {images} is empty. Submit more plans, or choose another --split.")
    else:
        pictures = [path for path in sorted(images.glob("*")) if path.suffix != ".geojson"]
    pairs = [(path, (truth or path.parent) / f"{path.stem}.geojson") for path in pictures]
    if pairs := [(path, labels) for path, labels in pairs if labels.is_file()]:
        return pairs
    raise CommandError(f"No picture in {images} has a .geojson of its name in {truth or images}.")


def _partial_pairs(partials: Path, truth: Path | None) -> Pairs:
    if truth is None:
        raise CommandError("--completion needs --truth, the folder of the whole homes.")
    pairs = [(path, truth / f"{path.stem}.geojson") for path in sorted(partials.glob("*"))]
    if pairs := [(path, labels) for path, labels in pairs if labels.is_file()]:
        return pairs
    raise CommandError(f"No partial plan in {partials} has a .geojson of its name in {truth}.")


def _load(weights: Path, steps: Steps) -> Recogniser:
    try:
        return Recogniser.load(weights, steps)
    except (OSError, RuntimeError, SafetensorError) as error:
        raise CommandError(f"{weights} does not hold the weights of the recognition network.") from error
