"""Visits a site's pages one at a time, within the request's limits."""

import asyncio
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from playwright.async_api import BrowserContext

from audits.engine.browser.pool import Chromium, close_context, new_context
from audits.engine.browser.processes import BROWSER_LOST, BrowserProcesses
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.errors import BrowserBroken
from audits.engine.findings import PAGES_LEFT, Audit, FileStatus, NotChecked
from audits.engine.limits import MOST_LOSSES
from audits.engine.options import AuditOptions, Progress
from audits.engine.pipeline.assembly import assemble
from audits.engine.pipeline.failures import failing_alone, with_more_tries
from audits.engine.pipeline.photographer import Photographer
from audits.engine.sightings import Examination, Key
from audits.engine.sites.documents import document_ending, read_document
from audits.engine.sites.fetcher import Answer, Fetcher
from audits.engine.sites.frontier import Address, Frontier
from audits.engine.sites.gateway import require_page
from audits.engine.sites.request import SiteRequest, Viewport, normal_url, origin_of
from audits.engine.sites.visit import Visit, Visitor, names_sign_in


async def audit_site(
    chromium: Chromium, request: SiteRequest, options: AuditOptions, on_progress: Callable[[Progress], None] | None
) -> Audit:
    """The site's cookies go with a browser that is lost, so the audit then starts again."""

    async def opening(processes: BrowserProcesses) -> tuple[BrowserProcesses, list[BrowserContext]]:
        # Each viewport signs in for itself.
        return processes, [await new_context(processes, request.storage_state, is_live=True) for _ in request.viewports]

    for _ in range(MOST_LOSSES):
        processes, contexts = await chromium.open(opening)
        photographer, visitors = Photographer(options), {}
        async with AsyncExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="a11y-studio-site-")))
            for viewport, context in zip(request.viewports, contexts, strict=True):
                stack.push_async_callback(close_context, processes, context)
                visitors[viewport] = Visitor(context, Fetcher(context.request, request), photographer, scratch)
            audit = await _Crawl(processes, visitors, request, options, on_progress).run()
            if not processes.has_ended:
                return audit
    raise BrowserBroken(f"{BROWSER_LOST} That happened {MOST_LOSSES} times. Is the machine short of memory?")


class _Crawl:
    def __init__(
        self,
        processes: BrowserProcesses,
        visitors: dict[Viewport, Visitor],
        request: SiteRequest,
        options: AuditOptions,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self.processes, self.options = processes, options
        self.visitors, self.request, self.on_progress = visitors, request, on_progress
        self.first = visitors[request.viewports[0]]
        self.frontier = Frontier(request.urls, self.first.fetcher)
        self.examinations: list[Examination] = []
        self.documents: list[Reading] = []
        self._audited = 0  # addresses
        self._last: tuple[str, FileStatus] | None = None
        self._reached: set[str] = set()
        self._fetches = 0
        self._next_turn = 0.0

    async def run(self) -> Audit:
        request, waiting = self.request, self.frontier.waiting
        most = max(request.max_pages, len(request.urls))
        # Links that turn out to be no pages count too, or a site of downloads would be crawled without end.
        while waiting and self._audited < most and self._fetches < (2 + len(request.viewports)) * most + 10:
            if self.processes.has_ended:
                break
            before = self._results
            await self._visit(waiting.popleft())
            self._audited += self._results > before
            if self.on_progress and self._last:
                to_come = min(most - self._audited, len(waiting)) * len(request.viewports)
                self.on_progress(Progress(*self._last, self._results, self._results + to_come))
        audit = self._assembled()
        if waiting and audit.files:
            reason = f"{len(waiting)} more addresses were found past the limit of {most} pages"
            audit.files[0].not_checked.append(NotChecked(check=PAGES_LEFT, reason=reason))
        return audit

    @property
    def _results(self) -> int:
        return len(self.examinations) + len(self.documents)

    async def _visit(self, address: Address) -> None:
        for viewport in self.request.viewports:
            examination = await with_more_tries(partial(self._try, address, viewport), self.options)
            if examination is None:
                return
            self.examinations.append(examination)
            self._last = examination.path, FileStatus.FAILED if examination.failure else FileStatus.AUDITED

    async def _try(self, address: Address, viewport: Viewport, options: AuditOptions) -> Examination | None:
        """None if the address is no new page, or the browser is gone."""
        examination = Examination(path=_name(address.url, viewport), ui_type="url")
        with failing_alone(examination):
            async with self.processes.watching(self.visitors[viewport].context):
                if not await self._examine(address, viewport, examination, options):
                    return None
        if examination.was_lost:
            self.visitors[viewport].drop_tab()
        return None if self.processes.has_ended else examination

    async def _examine(
        self, address: Address, viewport: Viewport, examination: Examination, options: AuditOptions
    ) -> bool:
        answer = await self._fetch(address.url, self.visitors[viewport].fetcher)
        if viewport == self.request.viewports[0] and self._is_no_new_page(address, answer):
            return False
        if ending := document_ending(answer):
            await self._add_document(address, answer, ending)
            return False
        require_page(answer)
        steps = self.request.steps if address.is_given else []
        visit = Visit(address.url, answer, viewport, steps, self.request.has_credentials)
        links = await self.visitors[viewport].examine(visit, examination, options)
        self._reached.add(normal_url(answer.url))
        if self.request.crawl:
            await self.frontier.add_links(links, answer.url)
        return True

    async def _add_document(self, address: Address, answer: Answer, ending: str) -> None:
        settings = DocumentOptions(pictures=self.options.pictures)
        reading = await asyncio.to_thread(read_document, _name(address.url, "desktop"), ending, answer.body, settings)
        self.documents.append(reading)
        self._reached.add(normal_url(answer.url))
        self._last = reading.result.path, reading.result.status

    async def _fetch(self, url: str, fetcher: Fetcher) -> Answer:
        await asyncio.sleep(max(0, self._next_turn - time.monotonic()))
        self._next_turn, self._fetches = time.monotonic() + 1 / self.request.rate, self._fetches + 1
        return await fetcher.fetch(url, headers={"accept": "text/html,application/xml;q=0.9,*/*;q=0.8"})

    def _is_no_new_page(self, address: Address, answer: Answer) -> bool:
        if answer.status != 200:
            return False
        if not (answer.is_html or document_ending(answer)):
            return address.is_link or self.frontier.add_sitemap(answer)
        is_moved = normal_url(answer.url) != address.url.partition("#")[0]
        has_left = address.is_link and origin_of(answer.url) != origin_of(address.url)
        is_sign_in = names_sign_in(answer.url)
        return (
            is_moved
            and not is_sign_in
            and not address.is_given
            and (has_left or normal_url(answer.url) in self._reached)
        )

    def _assembled(self) -> Audit:
        reaches = _share_furniture(self.examinations)
        for examination in self.examinations:
            for sighting in examination.sightings:
                sighting.fixes, sighting.finding.fix = [], None  # the source is not here
        survey = assemble(self.examinations, self.first.photographer, reaches)
        for reading in self.documents:
            survey.add_document(reading)
        audit = survey.as_audit()
        for file in audit.files:
            file.module_id = re.sub(r"[^\w./-]+|\.{2,}", "-", file.path.partition("://")[2] or file.path).strip("/-")
            for entry in file.not_checked:
                entry.reason = re.sub("(was|were) not among the files( as CSS)?", "could not be fetched", entry.reason)
        return audit


def _name(url: str, viewport: Viewport) -> str:
    shown = re.sub(r"//[^/]*@", "//", url)  # a password in an address is refused, and not repeated
    return shown if viewport == "desktop" else f"{shown} ({viewport})"


def _share_furniture(examinations: list[Examination]) -> dict[Key, set[str]]:
    """A fault in the header of many pages is reported on the first, with the pages that it reaches."""
    firsts: dict[object, Key] = {}
    reaches: dict[Key, set[str]] = {}
    for examination in examinations:
        kept, counts = [], Counter[object]()
        for sighting in examination.sightings:
            kind = (sighting.finding.rule_id, sighting.likeness, sighting.finding.message)
            counts[kind] += sighting.in_furniture
            first = firsts.setdefault((kind, counts[kind]), sighting.key) if sighting.in_furniture else sighting.key
            if first == sighting.key:
                kept.append(sighting)
            else:
                reaches.setdefault(first, {first[0]}).add(examination.path)
        examination.sightings = kept
    return reaches
