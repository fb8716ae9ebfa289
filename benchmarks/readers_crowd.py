"""People who read a studio's pages, and pages that hold a socket on one trace."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any

import httpx
import websockets

READING_SECONDS = 2
REQUEST_SECONDS = 60  # what a proxy usually allows
GIVE_UP_SECONDS = 300
VERSION = re.compile(r'name="shown" value="([^"]+)"')


class Crowd:
    def __init__(self, url: str, cookie: str, trace: str, awaited: str) -> None:
        self.url, self.headers, self.trace, self.awaited = url, {"Cookie": cookie}, trace, awaited
        self.errors: Counter[str] = Counter()
        self.seconds: list[float] = []  # that readers waited for a page
        self.told, self.duration = 0, 0.0
        self._certificates = httpx.create_ssl_context()  # slow to load, so made once for all the clients

    async def attend(self, pages: list[str], readers: int, sockets: int, start_audit: Callable[[], object]) -> None:
        """All the sockets open at once, as after a restart. The audit starts when they have."""
        page = httpx.get(self.url + self.trace, headers=self.headers, timeout=REQUEST_SECONDS).text
        path, shown = re.findall(r'ws-connect="([^"]+)"', page)[0], VERSION.findall(page)[0]
        tried = [asyncio.Event() for _ in range(sockets)]
        watching = asyncio.gather(*(self._watch(path, shown, it) for it in tried))
        reading = [asyncio.create_task(self._read(pages[n % len(pages) :] + pages, watching)) for n in range(readers)]
        await asyncio.gather(*(it.wait() for it in tried))
        started = time.perf_counter()
        try:
            await asyncio.to_thread(start_audit)
            await asyncio.wait_for(watching, GIVE_UP_SECONDS)
        except (httpx.HTTPError, TimeoutError) as error:
            self.errors[f"the audit: {error!r}"] += 1
            watching.cancel()
        self.duration = time.perf_counter() - started
        await asyncio.gather(*reading)

    async def browse(self, pages: list[str], readers: int, seconds: float) -> None:
        """The readers alone, with no audit."""
        until = asyncio.create_task(asyncio.sleep(seconds))
        await asyncio.gather(*(self._read(pages[n % len(pages) :] + pages, until) for n in range(readers)))

    async def _read(self, pages: list[str], watching: asyncio.Future[Any]) -> None:
        async with self._client() as client:
            for page in cycle(pages):
                if watching.done():
                    return
                started = time.perf_counter()
                await self._get(client, page)
                self.seconds.append(time.perf_counter() - started)
                await asyncio.sleep(READING_SECONDS)

    async def _watch(self, path: str, shown: str, tried: asyncio.Event) -> None:
        """It never polls and never reconnects, so a socket that drops or stays silent is counted."""
        address = self.url.replace("http", "ws", 1) + path
        opening = websockets.connect(
            address,
            origin=websockets.Origin(self.url),
            additional_headers=self.headers,
            open_timeout=REQUEST_SECONDS,
            ping_interval=None,  # a browser only answers pings
            max_queue=None,
            proxy=None,
        )
        try:
            async with opening as socket, self._client() as client:
                tried.set()
                text = ""
                while self.awaited not in text:
                    await socket.recv()
                    with suppress(TimeoutError):  # like HTMX, fetch once for all that came during the last fetch
                        while True:
                            await asyncio.wait_for(socket.recv(), 0.01)
                    text = await self._get(client, f"{self.trace}live/?shown={shown}")
                    shown = (VERSION.findall(text) or [shown])[0]
                self.told += 1
        except (OSError, websockets.WebSocketException) as error:
            self.errors[f"a socket: {error!r}"[:100]] += 1
        finally:
            tried.set()

    def _client(self) -> httpx.AsyncClient:
        # A browser silently resends a request that met an idle connection as it closed. httpx does not.
        limits = httpx.Limits(keepalive_expiry=1)
        options = {"headers": self.headers, "timeout": REQUEST_SECONDS, "verify": self._certificates, "limits": limits}
        return httpx.AsyncClient(base_url=self.url, trust_env=False, **options)

    async def _get(self, client: httpx.AsyncClient, page: str) -> str:
        try:
            response = await client.get(page)
        except httpx.HTTPError as error:
            self.errors[f"a page: {error!r}"] += 1
            return ""
        if response.status_code != 200:
            self.errors[f"a page answered {response.status_code}"] += 1
        return response.text
