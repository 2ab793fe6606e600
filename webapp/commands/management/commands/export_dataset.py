from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from ml.datasets.targets import folder_target
from webapp.datasets.exporting import OnChunk, count_plans, export_to, export_to_archive
from webapp.errors import Conflict


class Command(BaseCommand):
    help = "Writes the plans that their owners submitted as reviewed as a data set."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, help="a new or empty folder, or a new file NAME.tar")
        parser.add_argument("--unchecked", action="store_true", help="also take plans that have had no second check")

    def handle(self, *, out: Path, unchecked: bool, **options: Any) -> None:
        out = out.resolve()
        if out.exists() and (out.suffix == ".tar" or not out.is_dir() or any(out.iterdir())):
            raise CommandError(f"{out} exists already, and may hold plans that have been withdrawn. Choose another.")
        try:
            total = count_plans(has_unchecked=unchecked)
            with tqdm(desc="Exporting", total=total, unit="plan", disable=None) as bar:
                counts = _write(out, unchecked, lambda _, done: bar.update(done - bar.n))  # type: ignore[arg-type]
                bar.update(total - bar.n)
        except (Conflict, OSError) as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"The database cannot be read ({error}). Is FLOORSMITH_DATA the server's?") from error
        splits = ", ".join(f"{count} {split}" for split, count in counts.items())
        self.stdout.write(f"The data set is in {out}. Its images: {splits}.")


def _write(out: Path, has_unchecked: bool, on_chunk: OnChunk) -> dict[str, int]:
    """It appears whole or not at all."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".unfinished-") as folder:
        unfinished = Path(folder) / out.name
        if out.suffix == ".tar":
            with unfinished.open("wb") as file:
                counts = export_to_archive(file, has_unchecked=has_unchecked, on_chunk=on_chunk)
        else:
            counts = export_to(folder_target(unfinished), has_unchecked=has_unchecked, on_chunk=on_chunk)
        unfinished.replace(out)
    return counts
