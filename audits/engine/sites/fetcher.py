"""Makes a site's requests. Redirects are followed here, so that each hop is checked and credentials stay at home."""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import urljoin

from playwright.async_api import APIRequestContext, Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from audits.engine.errors import FileError, TimedOut
from audits.engine.limits import MAX_RESOURCE_BYTES, MEBIBYTE
from audits.engine.sites.request import SiteRequest, origin_of

MAX_REDIRECTS = 10
TIMEOUT_SECONDS = 20
MOST_ASSET_BYTES = 64 * MEBIBYTE
NOT_TO_KEEP = re.compile(r"no-store|no-cache|private", re.IGNORECASE)
REDIRECTS = (301, 302, 303, 307, 308)
# The cookie jar supplies cookies for each hop, and the body arrives unpacked.
NOT_FORWARDED = ("cookie", "host", "content-length", "accept-encoding")
NOT_PASSED_BACK = ("set-cookie", "content-length", "content-encoding", "transfer-encoding", "refresh")


class Answer(NamedTuple):
    url: str  # where the redirects ended
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def is_html(self) -> bool:
        return "html" in self.headers.get("content-type", "").lower()


class Fetcher:
    def __init__(self, client: APIRequestContext, request: SiteRequest) -> None:
        self._client = client
        self._credentials = {name.lower(): value for name, value in request.headers.items()}
        self.homes = set(map(origin_of, request.urls))
        self._allowed = None if request.allowed_origins is None else set(map(origin_of, request.allowed_origins))
        self._assets: dict[object, Answer] = {}
        self._asset_bytes = 0

    async def fetch(
        self,
        url: str,
        method: str = "GET",
        headers: dict[str, str] | None = None,
        data: bytes | None = None,
        barred: Collection[str | None] = (),
    ) -> Answer:
        """Raises FileError, also where any hop is to a `barred` origin."""
        headers = {name: value for name, value in (headers or {}).items() if name not in NOT_FORWARDED}
        for _ in range(MAX_REDIRECTS):
            if origin_of(url) in barred:
                raise FileError("Another site's content may not ask this one for anything.")
            answer = await self._hop(url, method, headers, data)
            if answer.status not in REDIRECTS or "location" not in answer.headers:
                return answer
            try:
                target = urljoin(url, answer.headers["location"])
            except ValueError as error:
                raise FileError(f"{url} redirects to something that is no address.") from error
            if origin_of(target) != origin_of(url):
                headers.pop("authorization", None)
            if answer.status < 307:
                method, data = "GET", None
            url = target
        raise FileError(f"It redirects more than {MAX_REDIRECTS} times.")

    async def fetch_asset(self, url: str, headers: dict[str, str], barred: Collection[str | None]) -> Answer:
        """A site's pages share their styles, scripts and fonts, and routing turns the browser's own cache off."""
        key = (url, frozenset(barred), headers.get("origin"))
        if answer := self._assets.get(key):
            return answer
        answer = await self.fetch(url, headers=headers, barred=barred)
        may_keep = answer.status == 200 and not NOT_TO_KEEP.search(answer.headers.get("cache-control", ""))
        if may_keep and not answer.is_html and self._asset_bytes + len(answer.body) <= MOST_ASSET_BYTES:
            self._assets[key] = answer
            self._asset_bytes += len(answer.body)
        return answer

    async def _hop(self, url: str, method: str, headers: dict[str, str], data: bytes | None) -> Answer:
        origin = origin_of(url)
        if origin is None:
            raise FileError("It is not an http or https address with a plain host name.")
        if self._allowed is not None and origin not in self._allowed:
            raise FileError(f"{origin} is not among the origins that this studio may reach.")
        headers = headers | self._credentials if origin in self.homes else headers
        try:
            response = await self._client.fetch(
                url, method=method, headers=headers, data=data, max_redirects=0, timeout=TIMEOUT_SECONDS * 1000
            )
            body = await response.body()
            await response.dispose()
        except Error as error:
            cause = error.message.splitlines()[0].partition(": ")[2]  # the other lines list the request's headers
            kind = TimedOut if isinstance(error, PlaywrightTimeout) or cause.startswith("Timeout") else FileError
            raise kind(f"{origin} did not answer: {cause.rstrip('.')}.") from error
        if len(body) > MAX_RESOURCE_BYTES:
            raise FileError(f"The answer is larger than the limit of {MAX_RESOURCE_BYTES // MEBIBYTE} MiB.")
        kept = {name: value for name, value in response.headers.items() if name not in NOT_PASSED_BACK}
        return Answer(url, response.status, kept, body)
