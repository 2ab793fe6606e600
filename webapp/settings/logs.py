import logging

from django.core.exceptions import ImproperlyConfigured

from webapp.settings.environment import env


def _choice(variable: str, *choices: str) -> str:
    """The first is the default."""
    if (choice := str(env.str(variable, "") or choices[0]).lower()) not in choices:
        raise ImproperlyConfigured(f"{variable} must be one of: {', '.join(choices)}.")
    return choice


_format = _choice("FLOORSMITH_LOG_FORMAT", "plain", "json")
# There is no DEBUG: at that level, libraries log cookies and keys.
_level = _choice("FLOORSMITH_LOG_LEVEL", "warning", "info", "error").upper()
logging.captureWarnings(_format == "json")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "webapp.operations.logs.PlainFormatter"},
        "json": {"()": "webapp.operations.logs.JSONFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["console"], "level": _level},
    "filters": {
        # A 503 is no fault in the code. An outage is logged where it is met, in a line.
        "faults": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        }
    },
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR", "filters": ["faults"]},
        # Each job's start and end: wanted in a collected log, but noise in a terminal.
        "webapp.operations.journal": {"level": "INFO" if _format == "json" else _level},
    },
}
