"""Names and writes a command's output files."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from ml.plan.document import Plan
from webapp.exports import FORMATS, stem_for
from webapp.exports.options import DEFAULTS, Options


class OutputFolder:
    """Replaces the results of earlier runs, but never an input or a file of this run: those get `NAME (2)`."""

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
        return name.casefold() not in self._written and _identity(self.folder / name) not in self._inputs


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
