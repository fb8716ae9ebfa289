"""One Chromium page, with axe-core and our scripts in a world that the page's own scripts cannot touch."""

import base64
import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from playwright.async_api import BrowserContext, CDPSession, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from audits.engine.browser.network import ORIGIN, Gateway, url_of
from audits.engine.browser.observations import Inspection
from audits.engine.errors import FileError
from audits.engine.markup.scene import Scene
from audits.engine.rules.catalog import WEB_RULES
from audits.engine.workspace import Project

HERE = Path(__file__).parent
WORLD = "a11y-studio"
INERT = {"Content-Security-Policy": "script-src 'none'; frame-src 'none'; object-src 'none'; media-src 'none'"}
LOAD_SHARE_OF_DEADLINE = 0.25


@cache
def _scripts() -> str:
    scripts = HERE / "scripts"
    ours = [scripts / "core.js", *sorted(scripts.glob("page/*.js")), *sorted(scripts.glob("rules/*.js"))]
    rules = {rule.id: {"page": rule.page, "isAaa": rule.aaa} for rule in WEB_RULES.values()}
    body = "\n".join(path.read_text("utf-8") for path in ours)
    axe = (HERE / "vendor/axe.min.js").read_text("utf-8")
    return f"{axe};\n(() => {{ 'use strict'; const RULES = {json.dumps(rules)};\n{body}\n}})();"


class Tab:
    """A warm tab swaps script-free content in place. A live one navigates for each file, which ends its scripts."""

    def __init__(self, page: Page, session: CDPSession, gateway: Gateway) -> None:
        self._page = page
        self._session = session
        self._gateway = gateway
        self._world: int | None = None
        self._sheets: object = None

    @classmethod
    async def open(cls, context: BrowserContext) -> "Tab":
        page, gateway = await context.new_page(), Gateway()
        await page.route(lambda _url: True, gateway.answer)
        session = await context.new_cdp_session(page)
        await session.send("Page.enable")
        await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": _scripts(), "worldName": WORLD})
        return cls(page, session, gateway)

    @property
    def missing_scripts(self) -> list[str]:
        return sorted(self._gateway.missing_scripts)

    async def show(self, scene: Scene, project: Project, deadline: float) -> None:
        if self._world is None and not scene.runs_scripts:
            await self._navigate(f"{ORIGIN}/", "<!doctype html>", INERT, deadline)
        self._gateway.project = project
        self._gateway.missing_scripts = set()

        # Templates that share stylesheets keep them loaded.
        keeps_sheets = scene.nodes is not None and scene.sheets == self._sheets
        self._sheets = scene.sheets if scene.nodes is not None else None

        if scene.nodes is not None:
            await self._call("build", scene.nodes, None if keeps_sheets else scene.sheets, url_of(scene.path))
        elif scene.runs_scripts:
            await self._session.send("Storage.clearDataForOrigin", {"origin": ORIGIN, "storageTypes": "all"})
            await self._navigate(url_of(scene.path), scene.html, {}, deadline)
            await self._call("settle")
        else:
            await self._call("write", scene.html, url_of(scene.path))

    async def inspect(self, scene: Scene, revealing: bool, tests_aaa: bool) -> Inspection:
        options = {"isPage": scene.is_page, "runsScripts": scene.runs_scripts, "revealing": revealing}
        options["testsAaa"] = tests_aaa
        return msgspec.json.decode(await self._call("inspect", options), type=Inspection)

    async def handle_of(self, number: int) -> int:
        return await self._call("handleOf", number)

    async def picture(self, handle: int) -> bytes | None:
        clip = await self._call("frame", handle)
        if clip is None:
            return None
        shot = await self._session.send("Page.captureScreenshot", {"clip": clip, "optimizeForSpeed": True})
        await self._call("unframe")
        return base64.b64decode(shot["data"])

    async def leave(self) -> None:
        """Ends a live page's scripts, so that they cannot hang the next file and have it blamed."""
        await self._page.goto("about:blank", timeout=0)

    async def _navigate(self, url: str, text: str, headers: dict[str, str], deadline: float) -> None:
        self._gateway.next_document = (text, headers)
        seconds = deadline * LOAD_SHARE_OF_DEADLINE
        try:
            await self._page.goto(url, timeout=seconds * 1000)
        except PlaywrightTimeout as error:
            raise FileError(f"The page did not load within {seconds:g} seconds; a script may be hanging.") from error
        frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": WORLD})
        self._world = world["executionContextId"]

    async def _call(self, function: str, *arguments: object) -> Any:
        # One JSON string crosses the protocol far faster than the same data as nested values.
        reply = await self._session.send(
            "Runtime.callFunctionOn",
            {
                "functionDeclaration": f"text => studio.{function}(...JSON.parse(text))",
                "arguments": [{"value": json.dumps(arguments)}],
                "executionContextId": self._world,
                "awaitPromise": True,
                "returnByValue": True,
            },
        )
        if failure := reply.get("exceptionDetails"):
            cause = failure.get("exception", {}).get("description") or failure["text"]
            raise FileError(f"The checks could not run on this page: {cause.splitlines()[0]}")
        return reply["result"].get("value")
