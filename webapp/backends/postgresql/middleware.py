from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def release_connection(get_response: View) -> View:
    """Django would keep it until the client had read the answer, so a few slow clients could empty the pool."""

    def releasing(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if connection.vendor == "postgresql":
            connection.close()
        return response

    return releasing
