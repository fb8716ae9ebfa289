"""One Chromium page, with axe-core and our scripts in a world that the page's own scripts cannot touch."""

import asyncio
import base64
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from difflib import SequenceMatcher
from typing import Any, Literal

import msgspec
from playwright.async_api import BrowserContext, CDPSession, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from audits.engine.browser.accessibility_tree import AccessibilityTree
from audits.engine.browser.listeners import note_listeners
from audits.engine.browser.network import ORIGIN, Gateway, links_by_url, path_of, url_of
from audits.engine.browser.observations import Inspection
from audits.engine.browser.settling import settle
from audits.engine.browser.traffic import Traffic
from audits.engine.browser.transcript import transcript_of
from audits.engine.errors import FileError, TimedOut
from audits.engine.findings import Box, PageView, TabStop
from audits.engine.limits import FILE_SECONDS
from audits.engine.markup.scene import Scene, Sheet
from audits.engine.workspace import ProjectFiles

WORLD = "a11y-studio"
INERT = {"Content-Security-Policy": "script-src 'none'; frame-src 'none'; object-src 'none'; media-src 'none'"}
LOAD_SHARE_OF_DEADLINE = 0.25
TABS_IN_A_RUN, MOST_TAB_RUNS = 10, 40
MOST_DEADLINES = 5  # for all the steps of one rendering


class Tab:
    """A warm tab swaps script-free content in place. A live one navigates for each file, which ends its scripts."""

    def __init__(self, page: Page, session: CDPSession, gateway: Gateway) -> None:
        self.page = page
        self._session = session
        self.gateway = gateway
        self.traffic = Traffic(session)
        self._on_reply: Callable[[], None] = lambda: None
        self._world: int | None = None
        self._sheets: list[Sheet] | None = None  # of the template that it shows
        self._is_still = False  # no script of its own runs, so nothing happens on it between two calls
        self._queued: list[tuple[Any, ...]] = []
        self._size_due: tuple[int, int] | None = None

    @classmethod
    async def open(cls, context: BrowserContext, script: str) -> "Tab":
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        tab = cls(page, session, Gateway())
        await page.route(lambda _url: True, lambda route: tab.gateway.answer(route))
        await session.send("Page.enable")
        source = f"if (window !== top || location.href !== 'about:blank') {{ {script} }}"  # an idle tab waits there
        await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": source, "worldName": WORLD})
        return tab

    @property
    def missing_scripts(self) -> list[str]:
        return sorted(self.gateway.missing_scripts)

    @property
    def fetched(self) -> set[str]:
        """The URLs that were answered with something other than a submitted file."""
        return self.gateway.fetched | self.gateway.built.keys()

    def forget_files(self) -> None:
        """Before another audit, whose files may have the same names. A navigation drops what the page has loaded."""
        self._sheets = self.gateway.project = None
        if self.gateway.has_served:
            self._world, self.gateway.has_served = None, False

    @asynccontextmanager
    async def responding_within(self, seconds: float) -> AsyncIterator[None]:
        """The deadline is for each step. Their number is limited, so a slow machine takes longer and finds the same."""
        clock = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(seconds * MOST_DEADLINES), asyncio.timeout(seconds) as step:
                self._on_reply = lambda: None if step.expired() else step.reschedule(clock() + seconds)
                yield
        except TimeoutError as error:
            limit = seconds if step.expired() else seconds * MOST_DEADLINES
            raise TimedOut(
                f"The checks did not finish within {limit:g} seconds; the page hangs or is very large."
            ) from error
        finally:
            self._on_reply = lambda: None

    async def show(self, scene: Scene, project: ProjectFiles, deadline: float) -> None:
        if self._world is None and not scene.runs_scripts:
            await self._navigate(f"{ORIGIN}/", "<!doctype html>", INERT, deadline)
        self._is_still = not scene.runs_scripts
        self.gateway.project = project
        self.gateway.missing_scripts = set()
        self.gateway.built = links_by_url(scene.path, scene.styles.served)

        loaded, self._sheets = self._sheets, scene.sheets if scene.nodes is not None else None
        if scene.nodes is not None:
            sheets = _with_kept(scene.sheets, loaded or [])
            await self.queue("build", scene.nodes, sheets, loaded is None, url_of(scene.path))
        elif scene.runs_scripts:
            await self._session.send("Storage.clearDataForOrigin", {"origin": ORIGIN, "storageTypes": "all"})
            await self.traffic.watch()
            await self._navigate(url_of(scene.path), scene.html, {}, deadline)
            # The studio answers these requests itself, so they too get a second try's longer time.
            if unanswered := (await settle(self, max(1, deadline / FILE_SECONDS))).unanswered:
                raise TimedOut(f"The page was still waiting for {path_of(unanswered[0]) or unanswered[0]}.")
        else:
            await self.call("write", scene.html, url_of(scene.path))

    async def inspect(self, scene: Scene, revealing: bool, tests_aaa: bool) -> Inspection:
        options: dict[str, object] = {"isPage": scene.is_page, "runsScripts": scene.runs_scripts}
        options |= {
            "revealing": revealing,
            "testsAaa": tests_aaa,
            "isTemplate": scene.is_template,
            "hasAppStyles": scene.styles.has_app_styles,
            "hasCalls": any(scene.variant.calls),
        }
        options["evidence"] = msgspec.to_builtins(scene.evidence)
        if scene.runs_scripts:
            await self._tree().mirror_internals()
        inspection = msgspec.json.decode(await self.call("inspect", options), type=Inspection)
        inspection.observations = await self._tree().confirmed(inspection.observations)
        return inspection

    def _tree(self) -> AccessibilityTree:
        return AccessibilityTree(self._session, self._world)

    async def press(self, key: str) -> None:
        await self._catch_up()
        await self.page.keyboard.press(key)

    async def press_tab(self, times: int) -> None:
        """Without waiting between the presses."""
        key = {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9}
        events = [key | {"type": kind} for _ in range(times) for kind in ("rawKeyDown", "keyUp")]
        await self._catch_up()
        await asyncio.gather(*(self._session.send("Input.dispatchKeyEvent", event) for event in events))

    async def screenshot(self) -> bytes:
        return await self._capture({"optimizeForSpeed": True})

    async def _capture(self, request: dict[str, Any]) -> bytes:
        await self._catch_up()
        return base64.b64decode((await self._session.send("Page.captureScreenshot", request))["data"])

    @asynccontextmanager
    async def resized(self, width: int, height: int) -> AsyncIterator[None]:
        window = self.page.viewport_size
        assert window
        await self._resize((width, height))
        yield
        await self._resize((window["width"], window["height"]))

    async def _resize(self, size: tuple[int, int]) -> None:
        """On a page without scripts it waits for the next call, so that going from one size to another is one step."""
        self._size_due = size
        await self.queue("restyle")

    async def _lay_out_in(self, width: int, height: int) -> None:
        """Playwright would also resize the window, which costs more than the probes that need this."""
        sizes = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
        request = sizes | {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
        await self._session.send("Emulation.setDeviceMetricsOverride", request)

    @asynccontextmanager
    async def emulating(
        self, feature: Literal["prefers-color-scheme", "forced-colors"], value: Any
    ) -> AsyncIterator[None]:
        is_scheme = feature == "prefers-color-scheme"
        await self._emulate(color_scheme=value if is_scheme else None, forced_colors=None if is_scheme else value)
        yield
        await self._emulate(color_scheme="light", forced_colors="none")

    async def _emulate(self, **media: Any) -> None:
        await self._catch_up()
        await self.page.emulate_media(**media)
        await self.queue("restyle")

    async def note_listeners(self) -> set[str]:
        return await note_listeners(self._session, self._world)

    async def view(self) -> PageView:
        measures = await self.call("beginView")
        clip = {"x": 0, "y": 0, "width": measures["width"], "height": measures["height"], "scale": 1}
        request = {"format": "webp", "quality": 80, "clip": clip, "captureBeyondViewport": True}
        screenshot = await self._capture(request)
        await self.call("unframe")
        transcript, is_cut = transcript_of(await self._tree().whole())
        return PageView(
            screenshot=screenshot,
            width=measures["width"],
            height=measures["height"],
            tab_stops=await self._tab_stops(),
            transcript=transcript,
            is_transcript_cut=is_cut,
        )

    async def _tab_stops(self) -> list[TabStop]:
        await self.call("beginWalk")
        for _ in range(MOST_TAB_RUNS):
            await self.press_tab(TABS_IN_A_RUN)
            if await self.call("isWalkOver"):
                break
        boxes = msgspec.convert(await self.call("endWalk"), list[Box | None])
        names = await self._tree().names_of_stops(len(boxes))
        return [TabStop(name=name, box=box) for name, box in zip(names, boxes, strict=True)]

    async def handle_of(self, number: int) -> int:
        return await self.call("handleOf", number)

    async def picture(self, handle: int) -> bytes | None:
        clip = await self.call("frame", handle)
        if clip is None:
            return None
        picture = await self._capture({"clip": clip, "optimizeForSpeed": True})
        await self.call("unframe")
        return picture

    async def leave(self) -> None:
        """Ends a live page's scripts, so that they cannot hang the next file and have it blamed."""
        await self.page.goto("about:blank", timeout=0)

    async def _navigate(self, url: str, text: str, headers: dict[str, str], deadline: float) -> None:
        self.gateway.next_document = (text, headers)
        seconds = deadline * LOAD_SHARE_OF_DEADLINE
        try:
            await self.page.goto(url, timeout=seconds * 1000)
        except PlaywrightTimeout as error:
            raise TimedOut(f"The page did not load within {seconds:g} seconds; a script may be hanging.") from error
        await self.enter_world()

    async def enter_world(self) -> None:
        """After each navigation."""
        frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": WORLD})
        self._world, self._queued = world["executionContextId"], []
        # The pointer starts in the top left corner, where it would give an element its :hover style.
        await self._session.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": -1, "y": -1})

    async def clock(self, function: Literal["hold", "advance", "run"], milliseconds: int | None = None) -> bool:
        """Controls the page's timers: see clock.js."""
        expression = f'window[Symbol.for("a11y-studio.clock")].{function}({json.dumps(milliseconds)})'
        reply = await self._session.send("Runtime.evaluate", {"expression": expression, "awaitPromise": True})
        self._on_reply()
        return reply["result"].get("value") is True

    async def queue(self, function: str, *arguments: object) -> None:
        """A call with no result. On a page without scripts it goes along with the next one, which saves a trip."""
        self._queued.append((function, *arguments))
        if not self._is_still:
            await self._catch_up()

    async def _catch_up(self) -> None:
        if self._queued:
            await self.call(*self._queued.pop())

    async def call(self, function: str, *arguments: object) -> Any:
        if size := self._size_due:
            self._size_due = None
            await self._lay_out_in(*size)
        calls, self._queued = [*self._queued, (function, *arguments)], []
        # One JSON string crosses the protocol far faster than the same data as nested values.
        reply = await self._session.send(
            "Runtime.callFunctionOn",
            {
                "functionDeclaration": "text => studio.callEach(JSON.parse(text))",
                "arguments": [{"value": json.dumps(calls)}],
                "executionContextId": self._world,
                "awaitPromise": True,
                "returnByValue": True,
            },
        )
        self._on_reply()
        if failure := reply.get("exceptionDetails"):
            cause = failure.get("exception", {}).get("description") or failure["text"]
            raise FileError(f"The checks could not run on this page: {cause.splitlines()[0]}")
        return reply["result"].get("value")


def _with_kept(wanted: list[Sheet], loaded: list[Sheet]) -> list[Sheet | int]:
    """Each sheet that can stay loaded, in its order, is given by its position among the loaded ones."""
    sheets: list[Sheet | int] = list(wanted)
    for old, new, size in SequenceMatcher(None, loaded, wanted, autojunk=False).get_matching_blocks():
        sheets[new : new + size] = range(old, old + size)
    return sheets
