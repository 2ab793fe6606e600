import gc
import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
django_application = get_asgi_application()

# These import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402

import webapp.urls  # noqa: E402, F401
from webapp.guards import answer_outages, limit_body, same_origin  # noqa: E402
from webapp.routing import sockets  # noqa: E402

# Django reads a static file into memory under ASGI, and says so every time. They are a megabyte or two at most.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = ProtocolTypeRouter(
    {"http": answer_outages(limit_body(django_application)), "websocket": same_origin(AuthMiddlewareStack(sockets))}
)

# A full collection of all that is loaded by now would stall a request for 70 ms.
gc.freeze()
