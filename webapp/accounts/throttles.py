from rest_framework.request import Request
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView


class GuessThrottle(AnonRateThrottle):
    """For each form that takes a password or a secret link."""

    scope = "sign_in"

    def get_cache_key(self, request: Request, view: APIView) -> str | None:
        return f"{type(view).__name__}:{self.get_ident(request)}" if request.method == "POST" else None
