"""Audits one address at one screen size."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error, Page
from playwright.async_api import TimeoutError as PlaywrightTimeout

from audits.engine.browser.processes import ANSWER_SECONDS, patiently
from audits.engine.browser.settling import Settled, settle
from audits.engine.browser.tab import Tab
from audits.engine.config import Config
from audits.engine.errors import FileError, TimedOut
from audits.engine.findings import NotChecked
from audits.engine.limits import FILE_SECONDS
from audits.engine.options import AuditOptions
from audits.engine.pipeline.examiner import Examiner
from audits.engine.pipeline.photographer import Photographer
from audits.engine.rules.page_script import page_script
from audits.engine.sightings import Examination
from audits.engine.sites.fetcher import Answer, Fetcher
from audits.engine.sites.gateway import SiteGateway
from audits.engine.sites.request import Step, Viewport, words_in
from audits.engine.workspace import digest

SIZES = {"desktop": (1280, 800), "mobile": (375, 667)}
SIGN_IN = re.compile(r"\b(?:log ?[io]n|sign ?in|o?auth(?:orize|enticate)?|sso|saml|sessions? new)\b")
LOAD_SECONDS = 30
STEP_SECONDS = 10
QUIET_SECONDS = 3
MOST_MOVES = 10
VISITS_PER_TAB = 50  # a renderer's memory creeps up


class Visit(NamedTuple):
    asked: str
    answer: Answer
    viewport: Viewport
    steps: list[Step]
    has_credentials: bool


@dataclass
class Visitor:
    context: BrowserContext
    fetcher: Fetcher
    photographer: Photographer
    scratch: Path
    _resting: Tab | None = None  # a new tab would compile axe-core and the site's scripts again
    _visits: int = 0

    async def examine(self, visit: Visit, examination: Examination, options: AuditOptions) -> list[str]:
        """Returns the page's links. Raises FileError."""
        gateway = SiteGateway(self.fetcher, examination.path, self.scratch, visit.answer)
        tab, self._resting = self._resting or await Tab.open(self.context, page_script()), None
        tab.gateway = gateway
        try:
            settled, typed_password = await _arrive(tab, visit, gateway, options.file_deadline)
            assert gateway.loaded is not None
            examiner = Examiner(examination, gateway.loaded.project, self.photographer, options)
            async with tab.responding_within(options.file_deadline):
                await _require_signed_in(tab, visit, typed_password)
                examination.not_checked += _require_loaded(tab, visit, settled, gateway)
                links = await tab.call("links")
                await examiner.examine_scene(gateway.loaded.scene, tab, can_reload=False)
            examiner.finish(Config())
            examination.digest = digest(gateway.loaded.answer.body)
            await self._rest(tab)
            return links
        except Error as error:
            cause = error.message.splitlines()[0].partition(": ")[2]
            kind = TimedOut if isinstance(error, PlaywrightTimeout) else FileError
            raise kind(gateway.failure or f"The page did not load: {cause}") from error
        finally:
            if self._resting is None:
                with suppress(Error, TimeoutError):
                    await patiently(tab.page.close(), ANSWER_SECONDS)

    def drop_tab(self) -> None:
        self._resting = None

    async def _rest(self, tab: Tab) -> None:
        """The page's scripts end while its gateway is still frozen."""
        self._visits += 1
        if self._visits % VISITS_PER_TAB:
            with suppress(Error, FileError, TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    await tab.call("forgetPage")
                    await tab.leave()
                self._resting = tab


async def _arrive(tab: Tab, visit: Visit, gateway: SiteGateway, deadline: float) -> tuple[Settled, bool]:
    """Also returns whether a step typed a password."""
    page, (width, height) = tab.page, SIZES[visit.viewport]
    route = urlsplit(visit.asked).fragment
    await page.set_viewport_size({"width": width, "height": height})
    await tab.traffic.watch()
    await page.goto(visit.answer.url.partition("#")[0] + (route and f"#{route}"), timeout=_load_time(deadline))
    settled, typed_password = await _come_to_rest(tab, gateway, deadline), False
    for number, step in enumerate(visit.steps, start=1):
        await tab.clock("run")
        try:
            typed_password |= await _take(step, page)
        except Error as error:
            what = step.click or step.fill or step.wait
            raise FileError(f"Step {number} could not be taken: {what!r} did not become ready.") from error
        settled = await _come_to_rest(tab, gateway, deadline)
    gateway.is_frozen = True
    return settled, typed_password


async def _come_to_rest(tab: Tab, gateway: SiteGateway, deadline: float) -> Settled:
    """A script or a step may lead to another page, which then has to settle too."""
    async with tab.responding_within(deadline):
        for _ in range(MOST_MOVES):
            while not gateway.failure and (gateway.is_moving or gateway.loaded is None):
                await asyncio.sleep(0.05)
            if gateway.failure:
                raise FileError(gateway.failure)
            loaded = gateway.loaded
            try:
                await tab.page.wait_for_load_state(timeout=_load_time(deadline))
                await tab.enter_world()
                settled = await settle(tab)
            except Error as error:
                if isinstance(error, PlaywrightTimeout) or tab.page.is_closed():
                    raise
                continue  # the page went while it was settling
            if gateway.loaded is loaded and not (gateway.is_moving or gateway.failure):
                return settled
    raise FileError("The page kept moving on to other addresses.")


def _load_time(deadline: float) -> float:
    """In milliseconds. It grows with the deadline of a second try."""
    return LOAD_SECONDS * max(1, deadline / FILE_SECONDS) * 1000


async def _take(step: Step, page: Page) -> bool:
    """Returns whether it typed a password."""
    timeout = STEP_SECONDS * 1000
    if step.click:
        await page.locator(step.click).first.click(timeout=timeout)
    elif step.fill:
        field = page.locator(step.fill).first
        is_password = await field.get_attribute("type", timeout=timeout) == "password"
        await field.fill(step.value, timeout=timeout)
        return is_password
    elif isinstance(step.wait, str):
        await page.locator(step.wait).first.wait_for(timeout=timeout)
    else:
        await asyncio.sleep(step.wait or 0)
    return False


def _require_loaded(tab: Tab, visit: Visit, settled: Settled, gateway: SiteGateway) -> list[NotChecked]:
    unanswered = [*settled.unanswered, *gateway.timed_out]
    if settled.loading and unanswered:
        raise TimedOut(f"The page was still loading: {unanswered[0]} did not answer in time.")
    if settled.loading == "all" and not _names_its_end(visit):
        missing = f" {tab.missing_scripts[0]} could not be fetched." if tab.missing_scripts else ""
        raise FileError(
            f"The page was still loading, or is blank.{missing} If it only needs longer, add a `wait` step."
        )
    if unanswered:
        tab.traffic.take_for_long_polls()
    return [
        NotChecked(check="requests", reason=f"{address} did not answer, so the page was audited without it")
        for address in dict.fromkeys(unanswered)
    ]


async def _require_signed_in(tab: Tab, visit: Visit, typed_password: bool) -> None:
    asked, reached = (_place(it) for it in (visit.asked, tab.page.url))
    is_wanted = names_sign_in(asked)
    if asked != reached and not is_wanted and (names_sign_in(reached) or await tab.call("asksForPassword")):
        raise FileError(f"It led to a sign-in page, {tab.page.url.partition('?')[0]}. Give credentials that are valid.")
    should_be_in = (typed_password and not _names_its_end(visit)) or (visit.has_credentials and not is_wanted)
    if should_be_in and await tab.call("showsSignInForm"):
        raise FileError(
            "It shows a sign-in form although credentials were given. Renew them, or audit this page without them."
        )


def _names_its_end(visit: Visit) -> bool:
    """The last step waited for an element and found it, so the page is in the state that was asked for."""
    return bool(visit.steps) and isinstance(visit.steps[-1].wait, str)


def names_sign_in(address: str) -> bool:
    return SIGN_IN.search(words_in(address)) is not None


def _place(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.netloc.removeprefix('www.')}{parts.path.rstrip('/')}#{parts.fragment.partition('?')[0]}"
