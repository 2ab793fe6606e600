"""How often the costly calls may be made. The rates are `settings.RATES`."""

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle
from rest_framework.views import APIView


class Throttle(UserRateThrottle):
    """Counts by account, over all its sessions and tokens, or else by address."""

    scope: str
    duration: int
    num_requests: int

    def get_rate(self) -> str:
        return str(settings.RATES[self.scope])

    def wait(self) -> float:
        """Until the oldest call no longer counts."""
        return float(self.history[-1] + self.duration - self.now)


class GuessThrottle(Throttle):
    """For each form that takes a password or a secret link."""

    scope = "sign_in"

    def allow_request(self, request: Request, view: APIView) -> bool:
        """Each guess takes a slot, atomically. The framework's list would miss guesses that are sent at once."""
        key = f"{type(view).__name__}:{self.get_ident(request)}"
        slots = (f"{key}:{slot}" for slot in range(self.num_requests))
        return request.method != "POST" or any(self.cache.add(slot, True, self.duration) for slot in slots)

    def wait(self) -> float:
        return self.duration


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
