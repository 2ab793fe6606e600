from pathlib import Path

from webapp.operations.backups.command import BackupCommand
from webapp.operations.backups.layout import Manifest
from webapp.operations.backups.restoring import restore


class Command(BackupCommand):
    help = "Fill an empty installation from a backup. Its database and storage may be of another kind."
    done = "Restored"

    def work(self, file: Path) -> Manifest:
        return restore(file, self.progress)
