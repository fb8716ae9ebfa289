"""How many requests a token may make in a minute. Reads and writes are counted apart."""

import logging
import time
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

from studio.projects.models import Token

logger = logging.getLogger(__name__)
WINDOW_SECONDS = 60


class Allowance(NamedTuple):
    limit: int
    used: int
    seconds_left: int

    @property
    def is_spent(self) -> bool:
        return self.used > self.limit

    def headers(self) -> dict[str, int]:
        return {
            "X-RateLimit-Limit": self.limit,
            "X-RateLimit-Remaining": max(self.limit - self.used, 0),
            "X-RateLimit-Reset": self.seconds_left,
        } | ({"Retry-After": self.seconds_left} if self.is_spent else {})


def count_request(token: Token, is_write: bool) -> Allowance:
    limit = settings.API_WRITES_PER_MINUTE if is_write else settings.API_READS_PER_MINUTE
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"a11y-studio:rate:{token.digest[:32]}:{is_write}:{window}"
    try:
        caches["rates"].add(key, 0, 2 * WINDOW_SECONDS)
        used = caches["rates"].incr(key)
    except (RedisError, ValueError) as error:  # the last if Redis restarted between the two
        # The gate is read from the database, and must go on answering.
        logger.warning("The API's rate limit is not being counted: %s", error)
        used = 0
    return Allowance(limit, used, WINDOW_SECONDS - elapsed)


class SharedRedisCache(RedisCache):
    """Under ASGI, Django makes a cache, and so a connection, for each request. These share one pool."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = _client(server)


@cache
def _client(server: str) -> RedisCacheClient:
    return RedisCacheClient([server], socket_timeout=1, socket_connect_timeout=1)
