from collections.abc import Iterator
from pathlib import Path

from ml.plan.document import Plan
from ml.plan.geojson import read_geojson
from webapp.commands.batch import BatchCommand


class Command(BatchCommand):
    help = "Converts plan GeoJSON files, to DIR/NAME.FORMAT."
    input_name = "PLAN.geojson"

    def plans(self, path: Path, data: bytes) -> Iterator[tuple[int, Plan]]:
        yield 0, read_geojson(data)
