from typing import Any

from channels.security.websocket import OriginValidator
from django.conf import settings

from webapp.guards.replies import App


def same_origin(app: Any) -> App:
    """Channels' own check ignores the port, which would admit a page of any other app on the same host."""

    async def checked(scope: Any, receive: Any, send: Any) -> None:
        host = dict(scope["headers"]).get(b"host", b"").decode("latin1")
        origins = [
            f"https://{host}",
            *settings.CSRF_TRUSTED_ORIGINS,
            *([] if settings.IS_HTTPS else [f"http://{host}"]),
        ]
        await OriginValidator(app, origins)(scope, receive, send)

    return checked
