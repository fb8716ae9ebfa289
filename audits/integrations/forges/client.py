"""Calls to a forge. The token goes to one origin only, and every answer is bounded in size and time."""

import io
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from typing import IO, Any, TypeVar

import httpx
import msgspec
from django.conf import settings

from audits.integrations.forges.errors import RateLimited, Refused, TooLarge, Unavailable
from studio.files.limits import MEBIBYTE
from studio.jobs.child import Children, ShuttingDown

T = TypeVar("T")

TIMEOUT = httpx.Timeout(30, connect=10)
ANSWER_SECONDS = 300
MAX_JSON_BYTES = 32 * MEBIBYTE
MAX_REDIRECTS = 3
LONGEST_PAUSE_SECONDS = 3600
UNSTATED_PAUSE_SECONDS = 60


_tls = cache(httpx.create_ssl_context)  # reading the certificates takes longer than most calls


def is_allowed(url: httpx.URL) -> bool:
    return _origin(url) in {_origin(httpx.URL(it)) for it in settings.GIT_ORIGINS}


class Client:
    def __init__(self, name: str, api_url: str, headers: dict[str, str]) -> None:
        self._name, self._api_url, self._headers = name, api_url, headers
        self._http = httpx.Client(timeout=TIMEOUT, verify=_tls(), headers={"User-Agent": "a11y-studio"})

    def close(self) -> None:
        self._http.close()

    def ask(self, method: str, path: str, shape: type[T], data: Any = None, **query: Any) -> T:
        return self._decoded(method, self._url(path, query), shape, data)[0]

    def pages(self, path: str, shape: type[T], most: int, **query: Any) -> Iterator[T]:
        """Every item of a list, or TooLarge after `most` pages: a list that was cut short must not pass for whole."""
        url = self._url(path, query | {"per_page": 100})
        for _ in range(most):
            items, response = self._decoded("GET", url, list[shape], None)  # type: ignore[valid-type]
            yield from items
            if "next" not in response.links:
                return
            url = self._beside(url, response.links["next"]["url"])
        raise TooLarge(f"{self._name} lists more than {most * 100:,} entries at {path}.")

    def download(self, path: str, into: IO[bytes], limit: int, accept: str = "*/*", **query: Any) -> None:
        self._send("GET", self._url(path, query), None, into, limit, {"Accept": accept})

    def _url(self, path: str, query: dict[str, Any]) -> httpx.URL:
        return httpx.URL(self._api_url + path, params=query or None)

    def _beside(self, url: httpx.URL, other: str) -> httpx.URL:
        try:
            return url.join(other)
        except (httpx.InvalidURL, ValueError) as error:
            raise Refused(f"{self._name} pointed to an address that is not valid.") from error

    def _decoded(self, method: str, url: httpx.URL, shape: type[T], data: Any) -> tuple[T, httpx.Response]:
        body = io.BytesIO()
        response = self._send(method, url, data, body, MAX_JSON_BYTES, {})
        try:
            return msgspec.json.decode(body.getvalue(), type=shape), response
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refused(f"{url.host} did not answer as {self._name} does. Is the API address right?") from error

    def _send(
        self, method: str, url: httpx.URL, data: Any, into: IO[bytes], limit: int, headers: dict[str, str]
    ) -> httpx.Response:
        for _ in range(MAX_REDIRECTS + 1):
            if not is_allowed(url):
                raise Refused(f"The studio may not reach {url.host}. An operator lists it in A11Y_STUDIO_GIT_ORIGINS.")
            is_home = _origin(url) == _origin(httpx.URL(self._api_url))
            if not is_home and method != "GET":
                raise Refused(f"{self._name} redirects to {url.host}. Connect the repository at its new address.")
            request = self._http.build_request(
                method, url, json=data, headers=(self._headers if is_home else {}) | headers
            )
            try:
                with closing(self._http.send(request, stream=True)) as response:
                    if response.is_success:
                        self._copy(response, into, limit)
                        return response
                    if not response.has_redirect_location:
                        raise self._error_of(response)
            except httpx.HTTPError as error:
                raise Unavailable(f"{self._name} cannot be reached: {error or type(error).__name__}.") from error
            url = self._beside(url, response.headers["Location"])
        raise Refused(f"{self._name} redirects too often.")

    def _copy(self, response: httpx.Response, into: IO[bytes], limit: int) -> None:
        size, deadline = 0, time.monotonic() + ANSWER_SECONDS
        for chunk in response.iter_bytes():
            if (size := size + len(chunk)) > limit:
                raise TooLarge(f"{self._name} sent more than {limit // MEBIBYTE} MiB.")
            if time.monotonic() > deadline:
                raise Unavailable(f"{self._name} took more than {ANSWER_SECONDS} seconds to answer.")
            if Children.are_stopping():
                raise ShuttingDown
            into.write(chunk)

    def _error_of(self, response: httpx.Response) -> Refused | Unavailable:
        status, said = response.status_code, self._message_in(response)
        if status in (403, 429) and (seconds := _pause_asked(response, said)) is not None:
            return RateLimited(f"The rate limit of {self._name} is used up.", min(seconds, LONGEST_PAUSE_SECONDS))
        answered = f"{self._name} answered {status}{f' ({said})' if said else ''}"
        if response.is_server_error or status in (408, 409):
            return Unavailable(f"{answered}.")
        if status == 401:
            return Refused(f"{answered}: the access token is wrong or has expired.", status)
        return Refused(f"{answered} to {response.request.method} {response.url.path[:150]}.", status)

    def _message_in(self, response: httpx.Response) -> str:
        body = io.BytesIO()
        with suppress(TooLarge, msgspec.DecodeError, UnicodeError, RecursionError):
            self._copy(response, body, MEBIBYTE)
            said = msgspec.json.decode(body.getvalue(), type=dict)
            return "".join(filter(str.isprintable, str(said.get("message") or said.get("error") or "")))[:120]
        return ""


def _pause_asked(response: httpx.Response, said: str) -> float | None:
    """GitLab refuses with 429. GitHub may do so with 403, which otherwise means that a permission is missing."""
    headers = response.headers
    if (after := headers.get("Retry-After", "")).isdecimal():
        return max(float(after), 1)
    for prefix in ("X-RateLimit", "RateLimit"):
        if headers.get(f"{prefix}-Remaining") == "0" and (reset := headers.get(f"{prefix}-Reset", "")).isdecimal():
            return max(float(reset) - time.time(), 0) + 1
    return UNSTATED_PAUSE_SECONDS if response.status_code == 429 or "rate limit" in said.lower() else None


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port
