from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandError
from pydantic import ValidationError

from ml.completion.hints import Hints
from ml.completion.results import MOST_ALTERNATIVES
from ml.plan.document import Plan
from ml.plan.importing import import_plan
from webapp.commands.batch import BatchCommand
from webapp.loading import loading

if TYPE_CHECKING:
    from ml.completion.completer import Completer


class Command(BatchCommand):
    help = "Infers the unseen rooms and doors of partial plans, to DIR/NAME.FORMAT (NAME-2 and so on for alternatives)."
    default_formats = "geojson"
    input_name = "PARTIAL"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--alternatives", type=int, choices=range(1, MOST_ALTERNATIVES + 1), default=1, help="at most this many")
        add("--bedrooms", type=int, help="in the whole floor, if known")
        add("--bathrooms", type=int, help="likewise")
        add("--square-metres", type=float, help="likewise, without balconies and garages")
        add("--no-tidy", action="store_true", help="leave rooms that overlap or leave cracks where they are")
        add("--weights", type=Path, help="in place of the shipped ones")

    def handle(self, **options: Any) -> None:
        try:
            self.hints = Hints(**{name: options[name] for name in ("bedrooms", "bathrooms", "square_metres")})
        except ValidationError as error:
            first = error.errors()[0]
            raise CommandError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}.") from error
        self.count, self.may_tidy, self.weights = options["alternatives"], not options["no_tidy"], options["weights"]
        super().handle(**options)

    @cached_property
    def completer(self) -> Completer:
        # torch takes seconds to import, which --help and a bad file should not wait for.
        with loading():
            from ml.completion.completer import Completer

            return Completer.load(self.weights)

    def plans(self, path: Path, data: bytes) -> Iterator[tuple[int, Plan]]:
        plan, tidied = import_plan(data)
        if tidied and self.may_tidy:
            plan = tidied
            self.warn(
                path, "Its rooms overlapped or left cracks, so they were slid together first. --no-tidy stops that."
            )
        choices = []
        for floor in plan.floors:
            is_blank = not floor.rooms and any(other.rooms for other in plan.floors)
            choices.append([] if is_blank else self.completer.complete(floor, self.hints, self.count).alternatives)
        if not any(choices):
            self.warn(path, "This plan looks complete already, and is written unchanged.")
        for number in range(max(1, *map(len, choices))):
            picked = [found[min(number, len(found) - 1)] if found else None for found in choices]
            for sentence in (sentence for choice in picked if choice for sentence in choice.unmet_hints):
                self.warn(path, f"Alternative {number + 1} misses a hint. {sentence}")
            yield (
                number,
                Plan(
                    floors=[
                        choice.floor if choice else floor for choice, floor in zip(picked, plan.floors, strict=True)
                    ]
                ),
            )
