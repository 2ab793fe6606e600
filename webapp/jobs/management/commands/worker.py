import signal
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from webapp.jobs.management.arguments import at_least_one
from webapp.jobs.supervisor import Supervisor
from webapp.preparing import prepare_data_folder


class Command(BaseCommand):
    help = "Start workers without a web server. Ctrl-C stops them, and queues their jobs again."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        queues = ",".join(settings.JOB_SECONDS)
        parser.add_argument("--queues", default=queues, help="the kinds of job to take (default: %(default)s)")
        parser.add_argument(
            "--processes",
            type=at_least_one,
            default=settings.RECOGNITION_WORKERS,
            help="for the first of the queues; each other has one (default: %(default)s)",
        )
        parser.add_argument("--threads", type=at_least_one, help="for each process (default: its share of the cores)")

    def handle(self, *args: Any, queues: str, processes: int, threads: int | None, **options: Any) -> None:
        kinds = [kind.strip() for kind in queues.split(",")]
        if not set(kinds) <= settings.JOB_SECONDS.keys():
            raise CommandError(f"The queues are {', '.join(settings.JOB_SECONDS)}. Separate them with commas.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            prepare_data_folder()
            self.wait_for_database()
            self.work(dict.fromkeys(kinds, 1) | {kinds[0]: processes}, threads)
        self.say("The workers have stopped.")

    def work(self, sizes: dict[str, int], threads: int | None) -> None:
        def on_ready() -> None:
            for worker in supervisor.workers:
                model = f" on {worker.device}, model {worker.model_version}" if worker.device else ""
                self.say(f"Process {worker.pid} takes {', '.join(worker.kinds)} jobs{model}")
            self.say(f"Ready, with the files in {settings.S3_BUCKET or settings.MEDIA_ROOT}  (Ctrl-C stops it)")

        failed = threading.Event()
        supervisor = Supervisor(sizes, on_ready, failed.set, threads)
        supervisor.start()
        try:
            failed.wait()
        finally:
            supervisor.stop()
        raise CommandError("The worker could not start; its error is above.")

    def wait_for_database(self) -> None:
        said = None
        while reason := _why_not_ready():
            if reason != said:
                self.say(f"Waiting for the database: {reason}")
            said = reason
            time.sleep(1)

    def say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _why_not_ready() -> str | None:
    try:
        executor = MigrationExecutor(connection)
        is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
        return "`serve` or `prepare` has not brought it up to date yet." if is_behind else None
    except Error as error:
        return str(error)
    finally:
        connection.close()
