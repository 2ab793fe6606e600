from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch
from django.core.management.base import BaseCommand, CommandError

from ml.recognition.network import best_device
from ml.training.completion.task import CompletionTask
from ml.training.loop import Trainer
from ml.training.losses import IMPORTANCE
from ml.training.recognition import RecognitionTask
from ml.training.settings import Settings, TrainingError
from ml.training.tuning import recognition_defaults

VARYING = "(the default depends on the data)"


class Command(BaseCommand):
    help = "Trains a model. Run it again with the same --out to resume."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        models = parser.add_subparsers(dest="model", required=True)

        recognition = models.add_parser("recognition", help="the network that finds walls, rooms and symbols")
        recognition.set_defaults(task=RecognitionTask)
        _add_common(
            recognition, "exported data sets, or folders of images with plan GeoJSON", varying=("steps", "rate")
        )
        add = recognition.add_argument
        add("--from-scratch", action="store_true", help="do not fine-tune the shipped weights on an exported data set")
        add("--rehearsed", type=int, help=f"synthetic sheets that fill half of each batch {VARYING}")
        add("--without", nargs="+", choices=list(IMPORTANCE), default=(), metavar="LOSS", help="losses to switch off")
        add("--crop-size", type=int, default=Settings.crop_size, help="in pixels, a multiple of 32")
        add("--drawn", type=float, default=0, metavar="SHARE", help="of the images, to be sheets that are drawn afresh")
        add("--layouts", type=Path, help="a folder of plan GeoJSON to draw besides generated homes")
        add("--echo", type=int, default=1, help="how often a crop is seen, on average; for a GPU (default: 1)")

        completion = models.add_parser("completion", help="the network that infers unseen rooms and doors")
        completion.set_defaults(task=CompletionTask, steps=11_000, batch_size=32, rate=0.003, save_every=1000)
        _add_common(completion, "folders of whole homes in plan GeoJSON")
        add = completion.add_argument
        add("--without", nargs=1, choices=["cascade"], default=(), help="train one decoder in place of three")
        add("--generated", type=int, default=Settings.generated, help="homes to generate (default: %(default)s)")

    def handle(self, **options: Any) -> None:
        if options["task"] is RecognitionTask:
            defaults = recognition_defaults(options["data"], from_scratch=options["from_scratch"])
            options |= {name: value for name, value in defaults.items() if options[name] is None}
        try:
            settings = Settings(
                **{field.name: options[field.name] for field in fields(Settings) if field.name in options}
            )
            trainer = Trainer(settings, options["task"])
            trainer.run()
        except TrainingError as error:
            raise CommandError(error) from error
        self.stdout.write(f"The weights are in {trainer.weights}")


def _add_common(parser: ArgumentParser, data_help: str, varying: Sequence[str] = ()) -> None:
    def add(flag: str, kind: Any, help: str) -> None:
        name = flag.removeprefix("--").replace("-", "_")
        if name in varying:
            parser.add_argument(flag, type=kind, help=f"{help} {VARYING}")
        else:
            default = parser.get_default(name) or getattr(Settings, name)
            parser.add_argument(flag, type=kind, default=default, help=f"{help} (default: %(default)s)")

    parser.add_argument("--data", type=Path, nargs="+", required=True, help=data_help)
    parser.add_argument("--out", type=Path, required=True, help="folder for the checkpoint, figures and weights")
    parser.add_argument("--device", type=torch.device, default=best_device(), help="cpu or cuda (default: %(default)s)")
    parser.add_argument("--start-from", type=Path, help="weights to fine-tune, in place of a random start")
    add("--steps", int, "in all, counting those already done")
    add("--seed", int, "decides the start and every batch")
    add("--rate", float, "the peak learning rate")
    add("--batch-size", int, "examples in a step")
    add("--save-every", int, "steps between checkpoints and validations")
    add("--loaders", int, "extra processes that prepare batches")
