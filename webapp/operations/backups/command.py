import signal
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from webapp.operations.backups.layout import BackupError, Manifest
from webapp.outages import outage_of


class BackupCommand(BaseCommand):
    """What `backup` and `restore` share."""

    done: str
    requires_system_checks = ()

    def work(self, file: Path) -> Manifest:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, as NAME.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up, as after Ctrl-C
        try:
            manifest = self.work(file)
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
        except Exception as error:
            if not outage_of(error):
                raise
            raise CommandError(f"Cannot use the database or the file storage: {error}") from error
        accounts, projects = (manifest.rows.get(table, 0) for table in ("accounts.user", "projects.project"))
        self.stdout.write(
            f"{self.done} {file}, as of {manifest.created_at:%Y-%m-%d %H:%M} UTC. "
            f"Accounts: {accounts}. Projects: {projects}. Files: {manifest.files}."
        )
        if lost := manifest.lost_files:
            some = ", ".join(map(ascii, lost[:5]))
            raise CommandError(f"{len(lost)} more were missing from the storage at the backup: {some}.", returncode=3)

    def progress(self, names: list[str]) -> Iterable[str]:
        return tqdm(names, desc="Copying", unit="file", disable=None)
