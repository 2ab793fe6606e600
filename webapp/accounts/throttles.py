"""How often the costly calls may be made. The rates are `settings.RATES`."""

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle
from rest_framework.views import APIView


class Throttle(UserRateThrottle):
    """Counts by account, over all its sessions and tokens, or else by address."""

    duration: int

    def get_rate(self) -> str:
        return str(settings.RATES[self.scope])

    def wait(self) -> float:
        """Until the oldest call no longer counts."""
        return float(self.history[-1] + self.duration - self.now)


class GuessThrottle(Throttle):
    """For each form that takes a password or a secret link."""

    scope = "sign_in"

    def get_cache_key(self, request: Request, view: APIView) -> str | None:
        return f"{type(view).__name__}:{self.get_ident(request)}" if request.method == "POST" else None


class UploadThrottle(Throttle):
    """For all that stores files or queues a recognition."""

    scope = "upload"

    def get_cache_key(self, request: Request, view: APIView) -> str | None:
        return super().get_cache_key(request, view) if request.method in ("POST", "PUT") else None


class CompletionThrottle(Throttle):
    scope = "completion"


class ExportThrottle(Throttle):
    scope = "export"


class ZipThrottle(Throttle):
    scope = "zip"


class ModelThrottle(Throttle):
    scope = "model"


class SharedThrottle(Throttle):
    scope = "shared"
