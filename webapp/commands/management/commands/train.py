from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch
from django.core.management.base import BaseCommand, CommandError

from ml.recognition.network import best_device
from ml.training.loop import Trainer
from ml.training.losses import IMPORTANCE
from ml.training.settings import Settings, TrainingError


class Command(BaseCommand):
    help = "Trains a model. Run it again with the same --out to resume."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("model", choices=["recognition"])
        add("--data", type=Path, nargs="+", required=True, help="folders of images with plan GeoJSON beside them")
        add("--out", type=Path, required=True, help="folder for the checkpoint, figures and weights")
        add("--steps", type=int, default=30000, help="in all, counting those already done (default: %(default)s)")
        add("--device", type=torch.device, default=best_device(), help="cpu or cuda (default: %(default)s)")
        add("--seed", type=int, default=Settings.seed)
        add("--rate", type=float, default=Settings.rate, help="the peak learning rate (default: %(default)s)")
        add("--without", nargs="+", choices=list(IMPORTANCE), default=(), metavar="LOSS", help="losses to switch off")
        add("--batch-size", type=int, default=Settings.batch_size)
        add("--crop-size", type=int, default=Settings.crop_size, help="in pixels, a multiple of 32")
        add("--save-every", type=int, default=Settings.save_every, help="steps between checkpoints and validations")
        add("--loaders", type=int, default=Settings.loaders, help="extra processes that cut crops")
        add("--start-from", type=Path, help="weights to fine-tune, in place of a random start")

    def handle(self, **options: Any) -> None:
        try:
            settings = Settings(**{field.name: options[field.name] for field in fields(Settings)})
            Trainer(settings).run()
        except TrainingError as error:
            raise CommandError(error) from error
        self.stdout.write(f"The weights are in {settings.out / 'structure.safetensors'}")
