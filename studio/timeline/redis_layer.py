import asyncio
from typing import Any

from channels_redis.core import RedisChannelLayer

CANCEL_AGAIN_SECONDS = 0.5


class CancellableRedisChannelLayer(RedisChannelLayer):
    """Before Python 3.12, `asyncio.wait_for` in Redis's client can swallow a cancellation.

    A closed socket would then wait for its next message for ever.
    """

    async def receive(self, channel: str) -> dict[str, Any]:
        receiving = asyncio.ensure_future(super().receive(channel))
        try:
            return await asyncio.shield(receiving)
        finally:
            while receiving.cancel():
                await asyncio.wait([receiving], timeout=CANCEL_AGAIN_SECONDS)
