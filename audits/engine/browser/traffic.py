"""The requests that a page is waiting for."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession

AWAITED_TYPES = ("Fetch", "XHR", "Script", "Stylesheet", "Image", "Font")
POLLING_FROM = 3  # times that one request is made
UNREAD_BODY_SECONDS = 0.5


class Traffic:
    """The page reports a request before the call that caused it returns, which routing does not."""

    def __init__(self, session: CDPSession) -> None:
        self._session = session
        self._is_watching = False
        self._pending: dict[str, tuple[str, asyncio.Event]] = {}
        self._made: Counter[tuple[str, str | None]] = Counter()
        self._long_polls: set[str] = set()

    async def watch(self) -> None:
        if not self._is_watching:
            self._is_watching = True
            self._session.on("Network.requestWillBeSent", self._begin)
            self._session.on("Network.responseReceived", self._answered)
            self._session.on("Network.loadingFinished", self._end)
            self._session.on("Network.loadingFailed", self._end)
            self._session.on("Page.frameNavigated", self._navigated)
            await self._session.send("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0})

    @property
    def pending(self) -> list[str]:
        """Their addresses, without the query."""
        return sorted({address for address, _ in self._pending.values()})

    async def wait(self, seconds: float) -> None:
        """For the requests that are under way now, and not for those that they lead to."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for _, ended in list(self._pending.values()):
                    await ended.wait()

    def take_for_long_polls(self) -> None:
        """A site's other pages will hold the same requests open, and need not wait for them again."""
        self._long_polls.update(self.pending)

    def _begin(self, event: dict[str, Any]) -> None:
        request = event["request"]
        address, _, query = request["url"].partition("?")
        # A worker's script has no loader, and its end is reported to the worker.
        if event.get("type") not in AWAITED_TYPES or not event["loaderId"] or not address.startswith("http"):
            return
        kind = (f"{address}?{re.sub(r'[0-9.]{6,}', '', query)}", request.get("postData"))  # without a time stamp
        self._made[kind] += 1
        if self._made[kind] < POLLING_FROM and address not in self._long_polls:
            self._pending.setdefault(event["requestId"], (address, asyncio.Event()))

    def _answered(self, event: dict[str, Any]) -> None:
        if event["type"] == "Fetch":  # it never finishes if the script leaves its body unread
            asyncio.get_running_loop().call_later(UNREAD_BODY_SECONDS, self._end, event)

    def _end(self, event: dict[str, Any]) -> None:
        if found := self._pending.pop(event["requestId"], None):
            found[1].set()

    def _navigated(self, event: dict[str, Any]) -> None:
        if "parentId" not in event["frame"]:
            self._made.clear()
            for request in list(self._pending):
                self._end({"requestId": request})
