from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from webapp.projects.consumers import ProjectsConsumer

# Django's types allow only views here, where Channels takes ASGI applications.
_projects: Any = ProjectsConsumer.as_asgi()
_denier: Any = WebsocketDenier.as_asgi()
_routes: list[Any] = [path("ws/projects/", _projects), re_path("", _denier)]

sockets = URLRouter(_routes)
