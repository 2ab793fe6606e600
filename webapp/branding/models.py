from typing import get_args

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models

from webapp.exports.options import DEFAULTS, Paper, Theme

COLOUR = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write a colour as #rrggbb.")
MAX_CONTACT = 150
MAX_DISCLAIMER = 600


class Branding(models.Model):
    """How one account's exports look, unless a download says otherwise."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # A small PNG of our own making. In the row, so that it costs no second read and goes when the account does.
    logo = models.BinaryField(default=b"")
    colour = models.CharField(max_length=7, blank=True, validators=[COLOUR])
    contact = models.CharField(max_length=MAX_CONTACT, blank=True, help_text="The agency's name, address or telephone.")
    disclaimer = models.CharField(max_length=MAX_DISCLAIMER, blank=True, default=DEFAULTS.disclaimer)
    theme = models.CharField(max_length=20, choices=[(name, name) for name in get_args(Theme)], default=DEFAULTS.theme)
    paper = models.CharField(max_length=10, choices=[(name, name) for name in get_args(Paper)], default=DEFAULTS.paper)
    shows_both_units = models.BooleanField(default=False, help_text="Otherwise exports are in the account's units.")
