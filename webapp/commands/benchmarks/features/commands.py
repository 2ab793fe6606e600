"""Each use is a new process, so it includes starting Python and loading the models."""

from pathlib import Path
from tempfile import mkdtemp

from webapp.commands.benchmarks.features.workload import Workload
from webapp.commands.benchmarks.tables import milliseconds


class Commands:
    def __init__(self, work: Workload) -> None:
        self.work = work

    def add(self, name: str) -> float:
        return self._time("recognize", self.work.file(name))

    def complete(self) -> float:
        return self._time("complete", self.work.file("partial.geojson"), "--alternatives=3")

    def export(self, kind: str) -> float:
        return self._time("export", self.work.file("plan.geojson"), f"--format={kind}")

    def dataset(self) -> float:
        _ = self.work.reviewed
        return self._time("export_dataset", "--unchecked")

    def _time(self, *arguments: str | Path) -> float:
        out = mkdtemp(dir=self.work.site.folder)
        return milliseconds(lambda: self.work.site.run(*map(str, arguments), f"--out={out}"))
