import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
django_application = get_asgi_application()

# These import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402

from webapp.guards import limit_body, same_origin  # noqa: E402
from webapp.routing import sockets  # noqa: E402

# Django reads a file response into memory under ASGI, and says so every time. Ours are a few megabytes at most.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = ProtocolTypeRouter(
    {"http": limit_body(django_application), "websocket": same_origin(AuthMiddlewareStack(sockets))}
)
