import errno
import ipaddress
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from webapp.accounts.selectors import needs_setup
from webapp.accounts.services.joining import make_setup_token
from webapp.data_folder import prepare_data_folder
from webapp.jobs.supervisor import Supervisor


class Command(BaseCommand):
    help = "Start the web server and a worker. Ctrl-C stops both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), _listen(host, port) as listener:
            try:
                prepare_data_folder()
            except OSError as error:
                raise CommandError(f"Cannot write in {settings.DATA_DIR}: {error.strerror}.") from None
            call_command("migrate", interactive=False, verbosity=0)
            self.serve(listener, self.announce(host, listener))
        self.say("Floorsmith has stopped.")

    def serve(self, listener: socket.socket, url: str) -> None:
        config = uvicorn.Config(
            "webapp.asgi:application", lifespan="off", log_config=None, ws_max_size=2**16, timeout_graceful_shutdown=3
        )
        server = uvicorn.Server(config)
        supervisor = Supervisor(
            on_ready=lambda: self.say(f"Ready: {url}  (Ctrl-C stops it)"),
            on_failure=lambda: setattr(server, "should_exit", True),
        )
        supervisor.start()
        try:
            server.run([listener])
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
