from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError

from ml.completion.completer import Completer
from ml.evaluation.completion.speed import time_completions
from ml.plan.geojson import GeoJSONError
from ml.recognition.pages import InputError
from webapp.commands.benchmarks.options import Options
from webapp.commands.benchmarks.tables import SPREAD, progress, spread_of, table
from webapp.loading import loading


def report(options: Options) -> Iterator[str]:
    with loading():  # as the worker and the command do
        completer = Completer.load()
    rows: list[list[str | float]] = []
    for name, count in (("The best answer", 1), ("Three alternatives", 3)):
        try:
            seconds = time_completions(completer, map(Path.read_bytes, progress(options.files, name)), count)
            rows.append([name, *spread_of([1000 * taken for taken in seconds])])
        except (InputError, GeoJSONError) as error:
            raise CommandError(error) from error
    yield table([f"Milliseconds, {len(options.files)} plans", *SPREAD], rows)
