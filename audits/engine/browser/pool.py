"""One Chromium, and a few stages in it on which files are shown, one at a time each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from audits.engine.browser.locate import SANDBOX_SETTING, launch_options
from audits.engine.browser.network import CLOSED_NETWORK_ARGUMENTS
from audits.engine.browser.tab import Tab
from audits.engine.errors import AuditError, BrowserUnavailable, PageLost
from audits.engine.markup.scene import Scene
from audits.engine.workspace import ProjectFiles

SCRIPTS = Path(__file__).parent / "scripts"
SCENES_PER_CONTEXT = 500  # a renderer's memory creeps up
CLOSING_SECONDS = 10
ARGUMENTS = [*CLOSED_NETWORK_ARGUMENTS, "--js-flags=--max-old-space-size=2048", "--disable-gpu"]


class Chromium:
    """Starts on first use, and again after a crash."""

    def __init__(self, script: Callable[[], str]) -> None:
        self.script = script  # gives what each tab runs; an audit from the cache never needs it
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()
        self._resting: list[Stage] = []
        self._watches: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def stage(self, deadline: float) -> AsyncIterator["Stage"]:
        """Opening one costs as much as thirty files, so it is kept for the next audit unless a script ran on it."""
        stage = self._resting.pop() if self._resting else Stage(self)
        stage.deadline = deadline
        try:
            await stage.wake()
            yield stage
        except BaseException:
            await stage.close()
            raise
        await stage.rest()
        self._resting.append(stage)

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Ends the work inside if the browser dies: some of Playwright's calls would then never return."""
        watch = asyncio.timeout(None)
        try:
            async with watch:
                self._watches.add(watch)
                yield
        except TimeoutError:
            if watch.expired():
                raise Error("Browser: it was closed or killed") from None
            raise
        finally:
            self._watches.discard(watch)

    async def new_context(self, storage_state: Any = None, is_live: bool = False) -> BrowserContext:
        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._launch()
                self._browser.on("disconnected", self._end_watches)
        try:
            context = await self._browser.new_context(
                viewport={"width": 1280, "height": 800},
                service_workers="block",
                accept_downloads=False,
                storage_state=storage_state,
            )
        except Error as error:
            if storage_state is None:
                raise
            raise AuditError(f"The storage state cannot be used: {error.message.splitlines()[0]}") from error
        names = ("guard.js", "clock.js") if is_live else ("guard.js", "clock.js", "stay.js")
        await context.add_init_script("\n".join((SCRIPTS / name).read_text("utf-8") for name in names))
        return context

    async def close(self) -> None:
        if self._playwright:
            with suppress(Error):
                await self._playwright.stop()  # the driver takes its browser with it
        self._playwright, self._browser, self._resting = None, None, []

    def _end_watches(self, _browser: Browser) -> None:
        while self._watches:
            self._watches.pop().reschedule(0)

    async def _launch(self) -> Browser:
        options = launch_options(*ARGUMENTS)
        self._playwright = self._playwright or await async_playwright().start()
        try:
            return await self._playwright.chromium.launch(ignore_default_args=["--disable-popup-blocking"], **options)
        except Error as error:
            if options["chromium_sandbox"] and "sandbox" in error.message.lower():
                raise BrowserUnavailable(
                    "Chromium's sandbox cannot start here, as is common in containers and on Ubuntu 24.04. Allow "
                    f"unprivileged user namespaces or, if you trust the audited files, set {SANDBOX_SETTING}=1."
                ) from error
            cause = error.message.splitlines()[0].removeprefix("BrowserType.launch: ")
            raise BrowserUnavailable(f"The browser {options['executable_path']} did not start: {cause}") from error


class Stage:
    """A browser context of its own, so that a file that hangs or crashes takes no other with it."""

    def __init__(self, chromium: Chromium) -> None:
        self._chromium = chromium
        self.deadline = 0.0
        self._context: BrowserContext | None = None
        self._tabs: dict[bool, Tab] = {}
        self._scenes = 0

    @asynccontextmanager
    async def showing(self, scene: Scene, project: ProjectFiles) -> AsyncIterator[Tab]:
        self._scenes += 1
        if self._scenes % SCENES_PER_CONTEXT == 0:
            await self.close()
        try:
            async with self._chromium.watched():
                tab = await self._tab(scene.runs_scripts)
                async with tab.responding_within(self.deadline):
                    await tab.show(scene, project, self.deadline)
                    yield tab
                    if scene.runs_scripts:
                        await tab.leave()
        except Error as error:
            await self.close()
            cause = error.message.splitlines()[0].partition(": ")[2] or error.message
            raise PageLost(f"The browser lost the page: {cause}") from error
        except Exception:
            await self.close()  # a probe may have left it narrow, or in another colour scheme
            raise

    async def rest(self) -> None:
        if True in self._tabs:
            await self.close()
        for tab in self._tabs.values():
            tab.forget_files()

    async def wake(self) -> None:
        """The browser may have died while it rested, which is no file's fault."""
        try:
            for tab in self._tabs.values():
                await asyncio.wait_for(tab.page.evaluate("0"), CLOSING_SECONDS)
        except (Error, TimeoutError):
            await self.close()

    async def close(self) -> None:
        context, self._context, self._tabs = self._context, None, {}
        if context:
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(context.close(), CLOSING_SECONDS)

    async def _tab(self, live: bool) -> Tab:
        self._context = self._context or await self._chromium.new_context()
        if live not in self._tabs:
            self._tabs[live] = await Tab.open(self._context, self._chromium.script())
        return self._tabs[live]
