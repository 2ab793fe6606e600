import socket
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from webapp.jobs.selectors import live_workers


class Command(BaseCommand):
    help = "Fail unless a worker on this host has loaded its models and is reporting in: a container's health check."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            count = live_workers().filter(host=socket.gethostname()).count()
        except DatabaseError as error:
            raise CommandError(f"The database cannot be read: {error}") from error
        if not count:
            raise CommandError("No worker on this host is reporting in.")
        self.stdout.write(f"Workers on this host: {count}.")
