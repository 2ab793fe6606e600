from pathlib import Path

from webapp.operations.backups.command import BackupCommand
from webapp.operations.backups.layout import Manifest
from webapp.operations.backups.writing import back_up


class Command(BackupCommand):
    help = "Copy the database and the stored files into one new file. The server may be in use meanwhile."
    done = "Backed up to"

    def work(self, file: Path) -> Manifest:
        return back_up(file, self.progress)
