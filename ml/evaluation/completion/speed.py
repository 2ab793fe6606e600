"""Times completion, from a file's bytes to the result's GeoJSON."""

import time
from collections.abc import Iterable, Iterator

from ml.completion.completer import Completer
from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from ml.plan.importing import import_plan


def time_completions(completer: Completer, files: Iterable[bytes], count: int) -> Iterator[float]:
    """Seconds for each file, with up to `count` alternatives, after one run to warm up."""
    for number, data in enumerate(files):
        for _ in range(1 if number else 2):
            start = time.perf_counter()
            given, tidied = import_plan(data)
            for floor in (tidied or given).floors:
                for alternative in completer.complete(floor, count=count).alternatives:
                    to_geojson(Plan(floors=[alternative.floor]))
        yield time.perf_counter() - start
