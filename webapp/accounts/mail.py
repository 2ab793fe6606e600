"""Links that let someone in. They are mailed where there is a mail server, and can always be passed on by hand."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail

from webapp.accounts.keys import digest_of

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_MAILS = 60


@dataclass(frozen=True)
class Link:
    path: str  # its secret follows the #, so that it reaches no log
    is_mailed: bool


def send_link(to: str, subject: str, words: str, path: str) -> Link:
    if not settings.SENDS_EMAIL:
        return Link(path, is_mailed=False)
    try:
        # The address comes from the settings, never from the request, whose Host is its sender's choice.
        send_mail(subject, f"{words}\n\n{settings.PUBLIC_URL}{path}\n", None, [to])
    except OSError:
        logger.exception("An email could not be sent.")
        return Link(path, is_mailed=False)
    return Link(path, is_mailed=True)


def send_on_request(to: str, send: Callable[[], Link]) -> None:
    """For what anyone may ask for. Sent apart from the request, whose duration would tell who has an account."""
    if settings.SENDS_EMAIL and cache.add(f"mailed:{digest_of(to.lower())}", True, SECONDS_BETWEEN_MAILS):
        threading.Thread(target=send, name="mail").start()
