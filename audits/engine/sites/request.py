"""What to visit, and how."""

import re
from typing import Annotated, Any, Literal
from urllib.parse import urldefrag, urlsplit, urlunsplit

from msgspec import Meta

from audits.engine.findings import Record

MAX_PAGES = 5000
MAX_STEPS = 30
DEFAULT_PORTS = {"http": 80, "https": 443}
CREDENTIAL_HEADER = re.compile(r"auth|cookie|token|session|key|secret|user(?!-agent)|jwt", re.IGNORECASE)
Viewport = Literal["desktop", "mobile"]


class Step(Record, kw_only=True, forbid_unknown_fields=True):
    """One of: `click: SELECTOR`; `fill: SELECTOR` with `value`; `wait: SELECTOR` or `wait: SECONDS`."""

    click: str | None = None
    fill: str | None = None
    value: str = ""
    wait: str | Annotated[float, Meta(ge=0, le=30)] | None = None

    def __post_init__(self) -> None:
        if sum(it is not None for it in (self.click, self.fill, self.wait)) != 1:
            raise ValueError("A step is one of click, fill and wait")


class SiteRequest(Record, kw_only=True):
    urls: Annotated[list[str], Meta(min_length=1, max_length=MAX_PAGES)]  # pages and sitemaps
    crawl: bool = False  # follow links within each page's origin
    max_pages: Annotated[int, Meta(ge=1, le=MAX_PAGES)] = 50
    rate: Annotated[float, Meta(gt=0, le=50)] = 2.0  # pages a second, at most
    viewports: tuple[Viewport, ...] = ("desktop",)
    headers: dict[str, str] = {}  # sent only to the origins of `urls`
    storage_state: dict[str, Any] | None = None  # as Playwright saves it
    steps: Annotated[list[Step], Meta(max_length=MAX_STEPS)] = []  # on each of `urls`, before its audit
    allowed_origins: list[str] | None = None  # None allows any

    @property
    def has_credentials(self) -> bool:
        return bool(self.storage_state) or any(map(CREDENTIAL_HEADER.search, self.headers))


def origin_of(url: str) -> str | None:
    """None for what is not a plain http or https address. Parsers disagree on those, so they are never fetched."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if (
        parts.scheme not in DEFAULT_PORTS
        or not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc, re.ASCII)
        or not parts.hostname
    ):
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"{parts.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[parts.scheme]) else f":{port}")


def normal_url(url: str) -> str:
    """A fragment names a place in a page, unless it is a single-page application's route."""
    address, fragment = urldefrag(url)
    parts = urlsplit(address)
    route = fragment if fragment.startswith(("/", "!")) else ""
    return urlunsplit((parts.scheme, parts.netloc.lower(), parts.path or "/", parts.query, route))


def words_in(address: str) -> str:
    """`/items/deleteUser_3` has the words "items delete user"."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", address)).lower()
