"""The throttles' counts, shared through Redis."""

import logging
import time
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
OPTIONS = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_connections": 10_000}


class SharedCache(BaseCache):
    """While Redis is away, each process counts for itself: requests are neither refused nor let off their rates."""

    retry_at = 0.0

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.shared = _redis(url)
        self.local = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                SharedCache.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Rates are counted in this process until Redis is back: %s", error)
        return getattr(self.local, method)(*args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        self._call("set", *args, **kwargs)

    def clear(self) -> None:
        self._call("clear")


@cache
def _redis(url: str) -> RedisCache:
    """Under ASGI, Django makes a backend for each request, and each would open a connection of its own."""
    return RedisCache(url, {"OPTIONS": OPTIONS})
