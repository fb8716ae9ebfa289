"""Playwright's driver and the browser that it starts. If either dies or hangs, both are ended."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any, TypeVar
from weakref import WeakSet

from playwright.async_api import Browser, BrowserContext, CDPSession, Error, Playwright, async_playwright

from audits.engine.errors import FileError, PageLost
from studio.jobs.slowdown import slowdown

Result = TypeVar("Result")

STARTING_SECONDS = 30
ANSWER_SECONDS = 15
PING_SECONDS = 5
BROWSER_LOST = "The browser was killed, crashed or stopped answering."
RENDERER_LOST = "The browser's process for this page was killed or crashed."


async def patiently(work: Awaitable[Result], seconds: int) -> Result:
    """Raises TimeoutError. A busy machine gets longer, and time in which the event loop was held does not count."""
    task, limit = asyncio.ensure_future(work), float(seconds)
    try:
        for waited in count(1):
            if (await asyncio.wait([task], timeout=1))[0]:
                return task.result()
            if waited == seconds:
                limit *= slowdown()
            if waited > limit:
                break
        raise TimeoutError
    finally:
        task.cancel()


class BrowserProcesses:
    browser: Browser
    _session: CDPSession

    def __init__(self) -> None:
        self.has_ended = False
        self._playwright: Playwright | None = None
        self._driver: asyncio.subprocess.Process | None = None
        self._watches: dict[asyncio.Timeout, BrowserContext] = {}
        self._crashed: WeakSet[BrowserContext] = WeakSet()

    async def start(self, **launch_options: Any) -> None:
        manager: Any = async_playwright()
        try:
            self._playwright = await patiently(manager.start(), STARTING_SECONDS)
        except Exception as error:  # Playwright raises a plain Exception if its driver dies this early
            raise Error(f"Playwright's driver failed: {error!r}") from error
        # Playwright has no public way to learn that its driver has died, or to end one that hangs.
        transport = manager._client._transport
        self._driver = transport._proc
        transport.on_error_future.add_done_callback(lambda lost: self.end(lost.exception()))
        self.browser = await patiently(self._playwright.chromium.launch(timeout=0, **launch_options), STARTING_SECONDS)
        self.browser.on("disconnected", self.end)
        self._session = await patiently(self.browser.new_browser_cdp_session(), ANSWER_SECONDS)

    async def new_context(self, **options: Any) -> BrowserContext:
        context = await self.browser.new_context(**options)
        context.on("page", lambda page: page.on("crash", lambda _page: self._on_crash(context)))
        return context

    async def answers(self) -> bool:
        """Asks the browser itself, which a page that hangs does not hold up."""
        try:
            if not self.has_ended:
                await patiently(self._session.send("Browser.getVersion"), ANSWER_SECONDS)
        except (Error, TimeoutError):
            self.end()
        return not self.has_ended

    @asynccontextmanager
    async def watching(self, context: BrowserContext) -> AsyncIterator[None]:
        """Raises PageLost if a process behind `context` is lost. Playwright's calls might then never return."""
        self._require_whole(context)
        watch, pings = asyncio.timeout(None), asyncio.create_task(self._keep_asking())
        try:
            async with watch:
                self._watches[watch] = context
                yield
        except (Error, FileError, TimeoutError):
            self._watches.pop(watch, None)
            await self.answers()
            self._require_whole(context)
            raise
        finally:
            self._watches.pop(watch, None)
            pings.cancel()
        self._require_whole(context)

    async def stop(self) -> None:
        """In good order, so that the driver deletes the browser's profile."""
        if self._playwright:
            self.has_ended = True
            try:
                await patiently(self._playwright.stop(), ANSWER_SECONDS)  # the driver takes its browser with it
            except (Error, TimeoutError):
                self._kill()

    def end(self, _cause: object = None) -> None:
        if not self.has_ended:
            self.has_ended = True
            self._kill()
        while self._watches:
            self._watches.popitem()[0].reschedule(0)

    def _kill(self) -> None:
        import psutil  # few audits come to this

        if self._driver and self._driver.returncode is None:
            with suppress(psutil.Error):
                driver = psutil.Process(self._driver.pid)
                for process in [*driver.children(recursive=True), driver]:
                    with suppress(psutil.Error):
                        process.kill()

    async def _keep_asking(self) -> None:
        while not self.has_ended:
            await asyncio.sleep(PING_SECONDS)
            await self.answers()

    def _on_crash(self, context: BrowserContext) -> None:
        self._crashed.add(context)
        for watch in [watch for watch, watched in self._watches.items() if watched is context]:
            del self._watches[watch]
            watch.reschedule(0)

    def _require_whole(self, context: BrowserContext) -> None:
        if self.has_ended or context in self._crashed:
            self._crashed.discard(context)  # it can go on in a new tab
            raise PageLost(BROWSER_LOST if self.has_ended else RENDERER_LOST)
