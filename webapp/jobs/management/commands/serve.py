import errno
import ipaddress
import os
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from webapp.accounts.selectors import needs_setup
from webapp.accounts.services.joining import make_setup_token
from webapp.jobs.management.arguments import at_least_one
from webapp.jobs.management.web import WebServer
from webapp.jobs.supervisor import Supervisor
from webapp.preparing import prepare


class Command(BaseCommand):
    help = "Start the web server and a worker. Ctrl-C stops both."
    requires_system_checks = ()  # they would open the database, whose folder may not exist yet

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
        parser.add_argument("--no-worker", action="store_true", help="leave the jobs to the `worker` command")
        parser.add_argument("--processes", type=at_least_one, default=1, help="web processes (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, processes: int, **options: Any) -> None:
        if processes > 1 and not settings.REDIS_URL:
            raise CommandError("Several web processes need REDIS_URL, to share their rates and their sockets' news.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), _listen(host, port) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio does so only for its own sockets
            prepare()
            url = self.announce(host, listener)
            connection.close()
            web = WebServer(listener, processes)
            if no_worker:
                web.run()
            else:
                self.run_with_workers(web, url)
        self.say("Floorsmith has stopped.")

    def run_with_workers(self, web: WebServer, url: str) -> None:
        sizes = dict.fromkeys(settings.JOB_SECONDS, 1) | {"recognition": settings.RECOGNITION_WORKERS}
        supervisor = Supervisor(sizes, lambda: self.say(f"Ready: {url}  (Ctrl-C stops it)"), web.stop)
        supervisor.start()
        try:
            web.run()
        finally:
            supervisor.stop()
        if supervisor.has_failed:
            raise CommandError("The worker could not start; its error is above.")

    def announce(self, host: str, listener: socket.socket) -> str:
        address, port = listener.getsockname()[:2]
        if ipaddress.ip_address(address).is_unspecified:
            self.say("Listening on every address. List the names that people will use in FLOORSMITH_ALLOWED_HOSTS.")
            host = "localhost"
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        os.environ["FLOORSMITH_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)  # for further web processes
        url = f"http://{name}:{port}/"
        self.say(f"Starting Floorsmith at {url} with its data in {settings.DATA_DIR}")
        if needs_setup():
            link = f"{settings.PUBLIC_URL or url.rstrip('/')}/setup#{make_setup_token()}"
            self.say(f"\nCreate your account with this link, which works once:\n\n  {link}\n\n")
        return url

    def say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError:
        raise CommandError("The port must be between 0 and 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what is using it, or pick another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
