"""Answers a live page's requests from its site. Each document is numbered on the way, as a file would be."""

import html
from email.message import Message
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag

from playwright.async_api import Request, Route

from audits.engine.browser.network import NO_CONTENT, Gateway
from audits.engine.config import Config
from audits.engine.errors import FileError, TimedOut
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.scene import Scene
from audits.engine.markup.staging import scenes_of
from audits.engine.sites.fetcher import Answer, Fetcher
from audits.engine.sites.request import origin_of
from audits.engine.workspace import ProjectFiles, Workspace

# Where an answer has no such header, Playwright adds one that lets any origin read it.
NO_SHARING = {"access-control-allow-origin": "https://nobody.invalid"}


class Loaded(NamedTuple):
    answer: Answer
    scene: Scene
    project: ProjectFiles


class SiteGateway(Gateway):
    def __init__(self, fetcher: Fetcher, name: str, scratch: Path, first: Answer) -> None:
        super().__init__()
        self._fetcher, self._name, self._scratch = fetcher, name, scratch
        self._ready: Answer | None = first
        self.loaded: Loaded | None = None
        self.failure: str | None = None
        self.timed_out: list[str] = []  # the requests for data or scripts that got no answer
        self.is_moving = False  # the next page is being fetched
        self.is_frozen = False  # then nothing is sent and no link is followed

    async def _answer(self, route: Route) -> None:
        request = route.request
        is_page = request.is_navigation_request() and request.frame.parent_frame is None
        if self.is_frozen and (request.is_navigation_request() or request.method != "GET"):
            return await route.fulfill(status=NO_CONTENT) if request.is_navigation_request() else await route.abort()
        if self._ready and not is_page:
            return await route.abort()  # the last words of the page before
        if request.resource_type in ("media", "eventsource", "ping"):
            return await route.abort()  # these may never end
        try:
            if is_page:
                self.is_moving = True
                return await self._answer_page(route)
            answer = await self._fetch(request)
        except FileError as error:
            self.failure = str(error) if is_page else self.failure
            if isinstance(error, TimedOut) and request.resource_type in ("fetch", "xhr", "script"):
                self.timed_out.append(request.url.partition("?")[0])
            answer = None
        finally:
            self.is_moving &= not is_page
        if answer and answer.status < 400:
            self.fetched.add(request.url)
        elif request.resource_type == "script":
            self.missing_scripts.add(request.url)
        if answer is None:
            return await route.abort()
        return await route.fulfill(status=answer.status, headers=NO_SHARING | answer.headers, body=answer.body)

    async def _fetch(self, request: Request) -> Answer:
        barred = self._barred_for(request)
        if request.resource_type in ("stylesheet", "script", "font", "image"):
            return await self._fetcher.fetch_asset(request.url, request.headers, barred)
        return await self._fetcher.fetch(request.url, request.method, request.headers, request.post_data_buffer, barred)

    def _barred_for(self, request: Request) -> set[str | None]:
        """The site answers as to a signed-in person, so no foreign frame, and no foreign redirect, may lead to it."""
        homes = self._fetcher.homes | ({origin_of(self.loaded.answer.url)} if self.loaded else set())
        frame, askers = request.frame.parent_frame if request.is_navigation_request() else request.frame, set()
        while frame:
            askers.add(origin_of(frame.url))
            frame = frame.parent_frame
        return set() if {origin_of(request.url), *askers} - {None} <= homes else homes

    async def _answer_page(self, route: Route) -> None:
        request, answer, self._ready = route.request, self._ready, None
        answer = answer or await self._fetcher.fetch(
            request.url, request.method, request.headers, request.post_data_buffer
        )
        if _is_elsewhere(answer.url, request.url) and self.loaded:
            # The browser would follow a redirect by itself, past this gateway.
            self._ready = answer
            refresh = f'<meta http-equiv="refresh" content="0; url={html.escape(answer.url)}">'
            self.loaded = None
            return await route.fulfill(body=refresh, content_type="text/html; charset=utf-8")
        require_page(answer)
        self.loaded, self.missing_scripts = self._load(answer), set()
        headers = answer.headers | {"content-type": "text/html; charset=utf-8"}
        if "cross-origin-embedder-policy" not in headers:  # with it, scripts may count on being isolated
            headers.pop("cross-origin-opener-policy", None)  # or each page would cost a new, cold renderer
        return await route.fulfill(headers=headers, body=self.loaded.scene.html)

    def _load(self, answer: Answer) -> Loaded:
        file = self._scratch / "page"
        file.write_bytes(_in_declared_encoding(answer))
        project = ProjectFiles(Workspace(self._scratch / "nothing", {self._name: file}))
        dialect = choose_dialect(self._name, project, "html")
        template = dialect.read(project.required_source(self._name), project)
        scene = next(scenes_of(self._name, template, dialect, Config(), project))
        scene.missing_sheets = []  # the browser fetches them, and tells which did not come
        return Loaded(answer, scene, project)


def require_page(answer: Answer) -> None:
    if answer.status >= 300:
        raise FileError(f"The server answered HTTP {answer.status}.")
    if not answer.is_html:
        raise FileError(f"It is {answer.headers.get('content-type', 'of no stated type')}, not a web page.")


def _is_elsewhere(first: str, second: str) -> bool:
    return urldefrag(first).url != urldefrag(second).url


def _in_declared_encoding(answer: Answer) -> bytes:
    """HTTP's charset outranks the page's own. Behind a byte order mark, the reader takes the text as UTF-8."""
    header = Message()
    header["content-type"] = answer.headers["content-type"]
    try:
        text = answer.body.decode(header.get_content_charset() or "", errors="replace")
    except LookupError:
        return answer.body
    return text.removeprefix("\ufeff").encode("utf-8-sig")
