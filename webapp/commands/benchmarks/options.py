from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from django.core.management import CommandError

Stack = Literal["default", "production"]


@dataclass(frozen=True)
class Options:
    """What the command line chose. A part reads only those that the command offers for it."""

    files: Sequence[Path] = ()
    stack: Stack = "default"
    repeats: int = 1
    count: int = 1
    users: int = 1
    through: Sequence[str] = ()
    only: str = ""


def files_in(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for its files."""
    files = [file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    if missing := [file for file in files if not file.is_file()]:
        raise CommandError(f"{missing[0]} is not a file.")
    if paths and not files:
        raise CommandError(f"There is no file in {paths[0]}.")
    return files


def spread(files: Sequence[Path], count: int) -> list[Path]:
    """So many, from all over the list, which is repeated if it is too short."""
    return [files[number * len(files) // count] for number in range(count)]
