"""The socket carries only the word "changed". Pages then fetch what is new, with the usual permission checks."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path

from studio.projects.access import projects_of
from studio.timeline.events import group_name
from studio.timeline.models import Timeline

# Joining and leaving each borrow a connection from Redis's pool, which refuses rather than waits when 100 are out.
_JOINING_OR_LEAVING = asyncio.Semaphore(20)


class TimelineSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        timeline_id = self.scope["url_route"]["kwargs"]["timeline_id"]
        if not self._is_same_origin() or not await self._may_see(timeline_id):
            await self.close()
            return
        self.groups = [group_name(timeline_id)]  # left again on disconnect
        async with _JOINING_OR_LEAVING:
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        # Something may have happened between the page's rendering and now.
        await self.send("changed")

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        async with _JOINING_OR_LEAVING:
            await super().websocket_disconnect(message)

    async def timeline_changed(self, message: dict[str, Any]) -> None:
        await self.send("changed")

    def _is_same_origin(self) -> bool:
        # Stricter than Channels' validator, which would let in a page on another port of the same host.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        return origin is not None and (
            origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == headers.get(b"host")
        )

    @database_sync_to_async
    def _may_see(self, timeline_id: int) -> bool:
        user = self.scope["user"]
        return user.is_authenticated and Timeline.objects.filter(pk=timeline_id, project__in=projects_of(user)).exists()


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


ROUTES = [path("ws/timelines/<int:timeline_id>/", TimelineSocket.as_asgi()), re_path("", NoSuchSocket.as_asgi())]
application = AuthMiddlewareStack(URLRouter(ROUTES))
