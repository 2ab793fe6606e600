from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from webapp.preparing import prepare


class Command(BaseCommand):
    help = "Bring the database up to date and make the bucket, as `serve` does when it starts."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--new-key", action="store_true", help="accept this secret key in place of the last")

    def handle(self, *args: Any, new_key: bool, **options: Any) -> None:
        prepare(is_key_new=new_key)
        self.stdout.write("The database and the file storage are ready.")
