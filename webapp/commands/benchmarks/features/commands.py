"""Each use is a new process, so it includes starting Python and loading the models."""

from pathlib import Path
from tempfile import mkdtemp

from webapp.commands.benchmarks.features.workload import Workload
from webapp.commands.benchmarks.site import scratch_site
from webapp.commands.benchmarks.tables import milliseconds


class Commands:
    def __init__(self, work: Workload) -> None:
        self.work, self._backup = work, work.site.folder / "backup.zip"

    def add(self, name: str) -> float:
        return self._time("recognize", self.work.file(name))

    def complete(self) -> float:
        return self._time("complete", self.work.file("partial.geojson"), "--alternatives=3")

    def export(self, kind: str) -> float:
        return self._time("export", self.work.file("plan.geojson"), f"--format={kind}")

    def dataset(self) -> float:
        _ = self.work.reviewed
        return self._time("export_dataset", "--unchecked")

    def back_up(self) -> float:
        self._backup.unlink(missing_ok=True)
        return milliseconds(lambda: self.work.site.run("backup", str(self._backup)))

    def restore(self) -> float:
        if not self._backup.exists():
            self.back_up()
        with scratch_site(self.work.stack) as empty:
            return milliseconds(lambda: empty.run("restore", str(self._backup)))

    def _time(self, *arguments: str | Path) -> float:
        out = mkdtemp(dir=self.work.site.folder)
        return milliseconds(lambda: self.work.site.run(*map(str, arguments), f"--out={out}"))
