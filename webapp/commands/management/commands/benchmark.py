import signal
from argparse import ArgumentParser
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, get_args

from django.core.management.base import BaseCommand, CommandError

from webapp.commands.benchmarks.options import Options, Stack, files_in
from webapp.jobs.management.arguments import at_least_one


class Part(NamedTuple):
    about: str
    numbers: dict[str, int]  # the options that it takes, with their defaults
    files: str = ""  # how many it takes, as argparse says it
    has_server: bool = True


# Each is a module in `benchmarks`.
PARTS = {
    "features": Part("every feature through the command line, the API and the browser", {"repeats": 3}),
    "upload": Part("from choosing a file to an editable plan, against recognition alone", {"count": 40}, "*"),
    "start": Part("how soon the server is ready, and each first use against later ones", {"repeats": 3}, "*"),
    "projects": Part("open, save and list among many projects", {"count": 10_000, "repeats": 200}),
    "load": Part("editing users, ten sockets for each, and a batch, together", {"users": 50, "count": 200}, "*"),
    "workers": Part(
        "two single-threaded workers against one, and the machine's own limit", {"count": 30, "repeats": 4}, "*"
    ),
    "editor": Part("a drag's frames, the 3D view's delay and the script's size", {"repeats": 12}),
    "refusals": Part("how soon oversized pictures, PDFs, archives and JSON are refused", {"repeats": 3}),
    "recognition": Part("against stock RapidOCR, and its memory", {}, "+", has_server=False),
    "completion": Part("the best answer, and three alternatives", {}, "+", has_server=False),
    "exports": Part("each format, on 15 rooms and on 150", {"repeats": 5}, has_server=False),
}
NUMBERS = {"repeats": "runs of each thing", "count": "files or projects", "users": "accounts"}
INTERFACES = ("commands", "api", "browser")


class Command(BaseCommand):
    help = "Times a part of Floorsmith, on a scratch installation, and prints Markdown tables."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parsers = parser.add_subparsers(dest="part", required=True)
        for name, part in PARTS.items():
            add = parsers.add_parser(name, help=part.about, description=f"Times {part.about}.").add_argument
            if part.files:
                add("files", metavar="FILE", type=Path, nargs=part.files, help="an input, or a folder of them")
            if part.has_server:
                add("--stack", choices=get_args(Stack), default="default", help="production starts its own services")
            for number, default in part.numbers.items():
                add(f"--{number}", type=at_least_one, default=default, help=f"{NUMBERS[number]} (default: {default})")
            if name == "features":
                add("--through", nargs="+", choices=INTERFACES, default=INTERFACES, help="by default, all")
                add("--only", metavar="WORDS", default="", help="the features with these words in their name")

    def handle(self, *, part: str, **given: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that what it started is stopped
        given["files"] = files_in(given.get("files", []))
        options = Options(**{field.name: given[field.name] for field in fields(Options) if field.name in given})
        try:
            report = import_module(f"webapp.commands.benchmarks.{part}").report
        except ModuleNotFoundError as error:
            raise CommandError(f"This needs {error.name}: run `scripts/setup python-dev frontend`.") from error
        for text in report(options):
            self.stdout.write(f"{text.rstrip()}\n\n")
            self.stdout.flush()
