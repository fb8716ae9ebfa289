import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class CrossThreadChannelLayer(InMemoryChannelLayer):
    """Hands each send to the server's loop. Its queues are not thread-safe, so a worker's send would not wake it."""

    server_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.server_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.server_loop and self.server_loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.server_loop)
