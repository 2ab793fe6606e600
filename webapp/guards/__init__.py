"""ASGI middleware for the checks that must run before Django sees a request."""

from webapp.guards.bodies import limit_body
from webapp.guards.origins import same_origin

__all__ = ["limit_body", "same_origin"]
