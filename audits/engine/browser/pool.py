"""One Chromium, and a few stages in it on which files are shown, one at a time each."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import BrowserContext, Error

from audits.engine.browser.locate import SANDBOX_SETTING, launch_options
from audits.engine.browser.network import CLOSED_NETWORK_ARGUMENTS
from audits.engine.browser.processes import ANSWER_SECONDS, STARTING_SECONDS, BrowserProcesses, patiently
from audits.engine.browser.tab import Tab
from audits.engine.errors import AuditError, BrowserBroken, BrowserUnavailable, PageLost
from audits.engine.markup.scene import Scene
from audits.engine.workspace import ProjectFiles

logger = logging.getLogger(__name__)

Opened = TypeVar("Opened")
SCRIPTS = Path(__file__).parent / "scripts"
SCENES_PER_CONTEXT = 500  # a renderer's memory creeps up
MOST_STARTS = 4  # in a row, before the browser counts as broken
# The checks are much code that runs briefly: V8's last compiler and its collecting threads cost more than they save.
V8_FLAGS = "--max-old-space-size=2048 --no-turbofan --single-threaded-gc --min-semi-space-size=16"
ARGUMENTS = [*CLOSED_NETWORK_ARGUMENTS, f"--js-flags={V8_FLAGS}", "--disable-gpu"]


class Chromium:
    """Starts on first use, and again after it has died or hung."""

    def __init__(self, script: Callable[[], str]) -> None:
        self.script = script  # gives what each tab runs; an audit from the cache never needs it
        self._processes: BrowserProcesses | None = None
        self._starting = asyncio.Lock()
        self._resting: list[Stage] = []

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

    async def open(self, opening: Callable[[BrowserProcesses], Awaitable[Opened]]) -> Opened:
        """Runs `opening` on a browser that works. No file is shown yet, so any failure is the browser's."""
        for _ in range(MOST_STARTS):
            processes = None
            try:
                async with self._starting:
                    is_new = self._processes is None or self._processes.has_ended
                    processes = self._processes = BrowserProcesses() if is_new else self._processes
                    assert processes
                    if is_new:
                        await _launch(processes)
                return await patiently(opening(processes), STARTING_SECONDS)
            except (Error, TimeoutError, PageLost) as error:
                cause = (str(error) or "It did not answer.").splitlines()[0].removeprefix("BrowserType.launch: ")
                logger.info("The browser is started again. %s", cause)
                if processes:
                    processes.end()
        raise BrowserBroken(f"The browser {launch_options()['executable_path']} did not start: {cause}")

    async def close(self) -> None:
        if self._processes:
            await self._processes.stop()
        self._processes, self._resting = None, []


async def _launch(processes: BrowserProcesses) -> None:
    try:
        options = launch_options(*ARGUMENTS)
        await processes.start(ignore_default_args=["--disable-popup-blocking"], **options)
    except BaseException as error:
        processes.end()
        if isinstance(error, Error) and options["chromium_sandbox"] and "sandbox" in error.message.lower():
            raise BrowserUnavailable(
                "Chromium's sandbox cannot start here, as is common in containers and on Ubuntu 24.04. Allow "
                f"unprivileged user namespaces or, if you trust the audited files, set {SANDBOX_SETTING}=1."
            ) from error
        raise


async def new_context(processes: BrowserProcesses, storage_state: Any = None, is_live: bool = False) -> BrowserContext:
    try:
        context = await processes.new_context(
            viewport={"width": 1280, "height": 800},
            service_workers="block",
            accept_downloads=False,
            storage_state=storage_state,
        )
    except Error as error:
        if storage_state is None or not await processes.answers():
            raise
        raise AuditError(f"The storage state cannot be used: {error.message.splitlines()[0]}") from error
    names = ("guard.js", "clock.js") if is_live else ("guard.js", "clock.js", "stay.js")
    await context.add_init_script("\n".join((SCRIPTS / name).read_text("utf-8") for name in names))
    return context


async def close_context(processes: BrowserProcesses, context: BrowserContext) -> None:
    try:
        with suppress(Error):
            await patiently(context.close(), ANSWER_SECONDS)
    except TimeoutError:
        processes.end()


class Stage:
    """A browser context of its own, so that a file that hangs or crashes takes no other with it."""

    def __init__(self, chromium: Chromium) -> None:
        self._chromium = chromium
        self.deadline = 0.0
        self._opened: tuple[BrowserProcesses, BrowserContext] | None = None
        self._tabs: dict[bool, Tab] = {}
        self._scenes = 0

    @asynccontextmanager
    async def showing(self, scene: Scene, project: ProjectFiles) -> AsyncIterator[Tab]:
        self._scenes += 1
        if self._scenes % SCENES_PER_CONTEXT == 0:
            await self.close()
        try:
            tab = self._tabs.get(scene.runs_scripts) or await self._open_tab(scene.runs_scripts)
            async with self._watching(), tab.responding_within(self.deadline):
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
                async with self._watching():
                    await patiently(tab.page.evaluate("0"), ANSWER_SECONDS)
        except (Error, TimeoutError, PageLost):
            await self.close()

    async def close(self) -> None:
        opened, self._opened, self._tabs = self._opened, None, {}
        if opened:
            await close_context(*opened)

    def _watching(self) -> AbstractAsyncContextManager[None]:
        assert self._opened
        processes, context = self._opened
        return processes.watching(context)

    async def _open_tab(self, live: bool) -> Tab:
        async def opening(processes: BrowserProcesses) -> Tab:
            if not (self._opened and self._opened[0] is processes):
                self._tabs, self._opened = {}, (processes, await new_context(processes))
            async with self._watching():
                return await Tab.open(self._opened[1], self._chromium.script())

        tab = await self._chromium.open(opening)
        self._tabs[live] = tab
        return tab
