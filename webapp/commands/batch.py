"""The frame of a command that turns each of many files into plans."""

import logging
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from ml.plan.document import Plan
from ml.plan.geojson import GeoJSONError
from ml.recognition.pages import MAX_BYTES, InputError
from ml.recognition.pages.limits import check_size
from webapp.commands.export_arguments import add_export_arguments, export_options_from
from webapp.commands.outputs import OutputFolder
from webapp.exports import FORMATS
from webapp.exports.names import plain
from webapp.exports.options import ExportError

logger = logging.getLogger(__name__)


class BatchCommand(BaseCommand):
    requires_system_checks: list[str] = []
    default_formats: str | None = None
    input_name = "FILE"

    def plans(self, path: Path, data: bytes) -> Iterator[tuple[int, Plan]]:
        """Each plan in one input, with its page number from 0."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("inputs", metavar=self.input_name, type=Path, nargs="+")
        parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="folder for the results")
        parser.add_argument(
            "--format",
            dest="formats",
            type=_format_list,
            default=self.default_formats,
            required=not self.default_formats,
            help=f"any of {','.join(FORMATS)}" + (" (default: %(default)s)" if self.default_formats else ""),
        )
        add_export_arguments(parser)

    def handle(self, *, inputs: list[Path], out: Path, formats: list[str], verbosity: int, **options: Any) -> None:
        look = export_options_from(options)
        try:
            folder = OutputFolder(out, formats, inputs, look)
        except OSError as error:
            raise CommandError(f"Cannot make the folder {out}: {error.strerror}.") from error
        failures = 0
        for path in tqdm(inputs, unit="file", leave=False, disable=None if verbosity else True):
            try:
                for page, plan in self.plans(path, _read(path)):
                    written = folder.write(plan, path, page)
                    if verbosity:
                        with tqdm.external_write_mode():
                            self.stdout.write(plain(f"{path} -> {', '.join(map(str, written))}"))
            except Exception as error:
                failures += 1
                self.warn(path, _reason(error, path))
        if failures:
            raise CommandError(f"{failures} of {len(inputs)} files failed.")

    def warn(self, path: Path, message: str) -> None:
        with tqdm.external_write_mode():
            self.stderr.write(plain(f"{path}: {message}"))


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_size(data)
    return data


def _reason(error: Exception, path: Path) -> str:
    if isinstance(error, InputError | GeoJSONError | ExportError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}." if error.filename in (None, str(path)) else f"{error.filename}: {error.strerror}."
    logger.error("A bug in Floorsmith stopped %s.", path, exc_info=error)
    return f"Unexpected {type(error).__name__}; the details are above."


def _format_list(text: str) -> list[str]:
    formats = [name.strip() for name in text.lower().split(",")]
    if unknown := [name for name in formats if name not in FORMATS]:
        raise ArgumentTypeError(f"there is no format {unknown[0]!r}; use any of {', '.join(FORMATS)}")
    return formats
