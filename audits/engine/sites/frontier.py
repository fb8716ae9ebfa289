"""The addresses still to visit: those that were given, those in sitemaps, and the links of a crawl."""

import gzip
import io
import re
import zlib
from collections import deque
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

from defusedxml import ElementTree

from audits.engine.errors import FileError
from audits.engine.limits import MEBIBYTE
from audits.engine.sites.fetcher import Answer, Fetcher
from audits.engine.sites.request import MAX_PAGES, normal_url, origin_of, words_in

AGENT = "a11y-studio"
MAX_SITEMAP_BYTES = 50 * MEBIBYTE  # unpacked, as the sitemap protocol allows
# Following these would end the session, change something, or fetch what is no page.
ACTS = re.compile(r"\b(?:(?:log|sign) ?(?:out|off)|delete|destroy|remove|unsubscribe|cancel)\b")
DOWNLOAD = re.compile(r"\.(?:csv|zip|gz|png|jpe?g|gif|svg|webp|mp[34]|xml|json|txt|ics|exe|dmg)$")


class Address(NamedTuple):
    url: str
    is_given: bool = False
    is_link: bool = False


class Frontier:
    def __init__(self, urls: list[str], fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self.known = {normal_url(url) if origin_of(url) else url: None for url in urls}
        self.waiting = deque(Address(url, is_given=True) for url in self.known)
        self._robots: dict[str, RobotFileParser] = {}

    def add_sitemap(self, answer: Answer) -> bool:
        """False if it is none. As the sitemap protocol has it, only addresses of its own site count."""
        try:
            root = ElementTree.fromstring(_unpacked(answer.body))
        except (ElementTree.ParseError, ValueError):
            return False
        if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
            return False
        urls = [(it.text or "").strip() for it in root.iterfind("*/{*}loc")]
        own = [url for url in urls if origin_of(url) == origin_of(answer.url)]
        if not own:
            raise FileError(f"The sitemap lists no address at {origin_of(answer.url)}.")
        for url in own:
            self._add(Address(normal_url(url)))
        return True

    async def add_links(self, links: list[str], page_url: str) -> None:
        origin = origin_of(page_url) or ""
        robots = await self._robots_of(origin)
        for url in links:
            if origin_of(url) == origin and _is_harmless_page(url) and robots.can_fetch(AGENT, url):
                self._add(Address(normal_url(url), is_link=True))

    def _add(self, address: Address) -> None:
        if address.url not in self.known and len(self.known) < 2 * MAX_PAGES:
            self.known[address.url] = None
            self.waiting.append(address)

    async def _robots_of(self, origin: str) -> RobotFileParser:
        if origin not in self._robots:
            text = ""
            with suppress(FileError):
                answer = await self._fetcher.fetch(f"{origin}/robots.txt")
                text = answer.body.decode("utf-8-sig", errors="replace") if answer.status == 200 else ""
            self._robots[origin] = RobotFileParser()
            self._robots[origin].parse(text.splitlines())
        return self._robots[origin]


def _is_harmless_page(url: str) -> bool:
    parts = urlsplit(url)
    return not (ACTS.search(words_in(f"{parts.path} {parts.query}")) or DOWNLOAD.search(parts.path.lower()))


def _unpacked(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FileError("It is a gzip file that is damaged or cut off.") from error
    if len(text) > MAX_SITEMAP_BYTES:
        raise FileError(f"Unpacked, it is larger than the limit of {MAX_SITEMAP_BYTES // MEBIBYTE} MiB.")
    return text
