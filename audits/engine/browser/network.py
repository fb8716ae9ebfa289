"""The only network that an audited page has: the submitted files."""

import mimetypes
from contextlib import suppress
from urllib.parse import quote, unquote, urljoin, urlsplit

from playwright.async_api import Error, Route

from audits.engine.errors import FileError
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles

ORIGIN = "https://submitted.invalid"
# Routing sees neither WebSocket, WebRTC nor preconnects. With no name or address resolvable, they go nowhere.
CLOSED_NETWORK_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]
TEXT_TYPES = {"document": "text/html", "stylesheet": "text/css", "script": "text/javascript"}
NO_CONTENT = 204


def url_of(path: str) -> str:
    return f"{ORIGIN}/{quote(path, errors='replace')}"


def path_of(url: str) -> str | None:
    return unquote(urlsplit(url).path).lstrip("/") if url.startswith(f"{ORIGIN}/") else None


def links_by_url(page: str, by_address: dict[str, str]) -> dict[str, str]:
    found = {}
    for address, value in by_address.items():
        with suppress(ValueError):
            found[quote(urljoin(url_of(page), address.partition("#")[0]), safe="%/:?=&@~+!$,;'()*[]|^")] = value
    return found


class Gateway:
    """Answers one tab's requests."""

    def __init__(self) -> None:
        self.project: ProjectFiles | None = None
        self.missing_scripts: set[str] = set()
        self.has_served = False  # anything but the page itself, which the browser may then remember
        self.fetched: set[str] = set()  # the URLs that a live site answered
        self.built: dict[str, str] = {}  # by URL: the CSS that stands for a link
        self.next_document: tuple[str, dict[str, str]] | None = None  # its text and headers

    async def answer(self, route: Route) -> None:
        with suppress(Error):  # the page may be gone
            await self._answer(route)

    async def _answer(self, route: Route) -> None:
        request = route.request
        if request.is_navigation_request() and request.frame.parent_frame is None:
            document, self.next_document = self.next_document, None
            if document is None:
                return await route.fulfill(status=NO_CONTENT)  # the page stays where it is
            return await route.fulfill(body=document[0], headers=document[1], content_type="text/html; charset=utf-8")

        self.has_served = True
        if request.url in self.built:
            headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
            return await route.fulfill(
                body=self.built[request.url], headers=headers, content_type="text/css; charset=utf-8"
            )
        path, kind = path_of(request.url), request.resource_type
        if path is not None and kind == "document" and (not path or path.endswith("/")):
            path += "index.html"
        data = self.project.read(path) if self.project and path else None
        if path is None or data is None:
            if kind == "script":
                self.missing_scripts.add(path or request.url)
            return await route.abort()
        content_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        if kind in TEXT_TYPES and (kind != "document" or content_type == "text/html"):
            with suppress(FileError):
                data, content_type = decode(data).text.encode(), f"{TEXT_TYPES[kind]}; charset=utf-8"
        return await route.fulfill(body=data, content_type=content_type)
