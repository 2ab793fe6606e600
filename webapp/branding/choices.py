"""The options of one export, as the API's query and the commands' arguments both give them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from rest_framework import serializers

from webapp.branding.models import COLOUR, MAX_CONTACT, MAX_DISCLAIMER
from webapp.errors import validated
from webapp.exports.options import Brand, Options, Paper, ShownUnits, Theme


def _text(help_text: str, max_length: int, **more: Any) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=max_length, help_text=help_text, **more)


def _number(help_text: str, least: int, most: int | None = None) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=least, max_value=most, help_text=help_text)


def _one_of(help_text: str, choices: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(get_args(choices), required=False, help_text=help_text)


def _switch(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(required=False, help_text=help_text)


class ChoicesSerializer(serializers.Serializer[Any]):
    floor = _number("Only this floor, counted from 1.", 1)
    units = _one_of("The units of the sizes and areas.", ShownUnits)
    theme = _one_of("The look of a drawing.", Theme)
    furniture = _switch("Whether loose furniture is drawn. Fixtures and stairs always are.")
    labels = _switch("Whether rooms have their names, sizes and areas.")
    north = _number("Adds a north arrow to a plan that has none: degrees clockwise from the top.", 0, 359)
    bare = _switch("Leaves out the heading, the totals and the small print.")
    pixels = _number("The longer side of a PNG or JPEG.", 256, 6000)
    paper = _one_of("The paper of a PDF.", Paper)
    address = _text("The heading, and the file's name.", 200)
    disclaimer = _text("The small print.", MAX_DISCLAIMER)
    contact = _text("The agency's line in the footer.", MAX_CONTACT)
    colour = _text("The brand colour, as #rrggbb.", 7, validators=[COLOUR])
    unbranded = _switch("Leaves out the logo, the brand colour and the agency's line.")


def chosen(options: Options, choices: Mapping[str, Any]) -> Options:
    """`options`, changed by whichever choices are given. Raises ValidationError."""
    changes = validated(ChoicesSerializer(data=dict(choices.items())))
    brand = replace(options.brand, **{name: changes.pop(name) for name in ("colour", "contact") if name in changes})
    changes["brand"] = Brand() if changes.pop("unbranded", False) else brand
    return replace(options, **changes)
