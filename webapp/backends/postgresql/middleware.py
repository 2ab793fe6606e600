from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from webapp.types import View


def release_connection() -> None:
    """Back to the pool, before a wait on something else. The next query takes another."""
    if connection.vendor == "postgresql":
        connection.close()


def releasing_middleware(get_response: View) -> View:
    """Django would keep it until the client had read the answer, so a few slow clients could empty the pool."""

    def releasing(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        release_connection()
        return response

    return releasing
