"""ASGI middleware for the checks that must run before Django sees a request."""

from webapp.guards.bodies import limit_body
from webapp.guards.origins import same_origin
from webapp.guards.outages import answer_outages

__all__ = ["answer_outages", "limit_body", "same_origin"]
