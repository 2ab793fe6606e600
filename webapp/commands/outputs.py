"""Names and writes a command's output files."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from ml.plan.document import Plan
from webapp.exports import FORMATS, stem_for
from webapp.exports.options import DEFAULTS, Options
from webapp.exports.rendering import MARK


class OutputFolder:
    """Replaces the results of earlier runs, but never an input, a scan or a file of this run: those get `NAME (2)`."""

    def __init__(
        self, folder: Path, formats: Sequence[str], inputs: Sequence[Path], options: Options = DEFAULTS
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.formats, self.options = folder, formats, options
        self._inputs = {_identity(path) for path in inputs} - {None}
        # Folded, since some file systems ignore case.
        self._input_stems = {path.stem.casefold() for path in inputs}
        self._written: set[str] = set()

    def write(self, plan: Plan, source: Path, page: int = 0) -> list[Path]:
        wanted = stem_for(plan, source.stem, self.options) + (f"-{page + 1}" if page else "")
        for stem in itertools.chain([wanted], (f"{wanted} ({copy})" for copy in itertools.count(2))):
            if stem != source.stem and stem.casefold() in self._input_stems:
                continue
            files = {
                name: data
                for kind in self.formats
                for name, data in FORMATS[kind].files(plan, stem, self.options).items()
            }
            if all(map(self._is_free, files)):
                break
        for name, data in files.items():
            (self.folder / name).write_bytes(data)
            self._written.add(name.casefold())
        return [self.folder / name for name in files]

    def _is_free(self, name: str) -> bool:
        path = self.folder / name
        is_scan = path.suffix in (".png", ".jpg", ".pdf") and path.is_file() and MARK not in path.read_bytes()
        return name.casefold() not in self._written and _identity(path) not in self._inputs and not is_scan


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
