"""The API's export options, as command-line arguments."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from rest_framework import serializers

from ml.recognition.pages import InputError
from webapp.branding import logos
from webapp.branding.choices import ChoicesSerializer, chosen
from webapp.exports.options import DEFAULTS, Brand, Options


def add_export_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how the results look")
    for name, field in ChoicesSerializer().fields.items():
        kind: dict[str, Any] = {}
        if isinstance(field, serializers.BooleanField):
            kind = {"action": BooleanOptionalAction if getattr(DEFAULTS, name, False) else "store_true"}
        elif isinstance(field, serializers.ChoiceField):
            kind = {"choices": list(field.choices)}
        group.add_argument(f"--{name}", default=SUPPRESS, help=str(field.help_text), **kind)
    group.add_argument("--logo", metavar="PICTURE", type=Path, help="The agency's logo.")


def export_options_from(arguments: dict[str, Any]) -> Options:
    options = DEFAULTS
    if path := arguments["logo"]:
        try:
            with path.open("rb") as file:
                options = replace(options, brand=Brand(logo=logos.logo_png(file.read(logos.MAX_BYTES + 1))))
        except (InputError, OSError) as error:
            raise CommandError(f"--logo: {error}") from error
    try:
        return chosen(options, arguments)
    except serializers.ValidationError as error:
        problems = serializers.as_serializer_error(error).items()
        raise CommandError(" ".join(f"--{name}: {' '.join(texts)}" for name, texts in problems)) from error
