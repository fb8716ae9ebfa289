"""Audits one address at one screen size."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error, Page

from audits.engine.browser.tab import Tab
from audits.engine.config import Config
from audits.engine.errors import FileError
from audits.engine.examiner import Examiner
from audits.engine.options import AuditOptions
from audits.engine.photographer import Photographer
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
VISITS_PER_TAB = 50  # a renderer's memory creeps up


class Visit(NamedTuple):
    asked: str
    answer: Answer
    viewport: Viewport
    steps: list[Step]


@dataclass
class Visitor:
    context: BrowserContext
    fetcher: Fetcher
    photographer: Photographer
    options: AuditOptions
    scratch: Path
    _resting: Tab | None = None  # a new tab would compile axe-core and the site's scripts again
    _visits: int = 0

    async def examine(self, visit: Visit, examination: Examination) -> list[str]:
        """Returns the page's links. Raises FileError."""
        gateway = SiteGateway(self.fetcher, examination.path, self.scratch, visit.answer)
        tab, self._resting = self._resting or await Tab.open(self.context), None
        tab.gateway = gateway
        try:
            await _arrive(tab, visit, gateway)
            assert gateway.loaded is not None
            examiner = Examiner(examination, gateway.loaded.project, self.photographer, self.options)
            async with asyncio.timeout(self.options.file_deadline):
                await tab.enter_world()
                await tab.call("settle")
                await _require_same_page(tab, visit)
                links = await tab.call("links")
                await examiner.examine_scene(gateway.loaded.scene, tab, can_reload=False)
            examiner.finish(Config())
            examination.digest = digest(gateway.loaded.answer.body)
            await self._rest(tab)
            return links
        except TimeoutError as error:
            raise FileError(f"The checks did not finish within {self.options.file_deadline:g} seconds.") from error
        except Error as error:
            cause = error.message.splitlines()[0].partition(": ")[2]
            raise FileError(gateway.failure or f"The page did not load: {cause}") from error
        finally:
            if self._resting is None:
                with suppress(Error):
                    await tab.page.close()

    async def _rest(self, tab: Tab) -> None:
        """The page's scripts end while its gateway is still frozen."""
        self._visits += 1
        if self._visits % VISITS_PER_TAB:
            with suppress(Error, FileError, TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    await tab.call("forgetPage")
                    await tab.leave()
                self._resting = tab


async def _arrive(tab: Tab, visit: Visit, gateway: SiteGateway) -> None:
    page, (width, height) = tab.page, SIZES[visit.viewport]
    route = urlsplit(visit.asked).fragment
    await page.set_viewport_size({"width": width, "height": height})
    await page.goto(visit.answer.url.partition("#")[0] + (route and f"#{route}"), timeout=LOAD_SECONDS * 1000)
    await _come_to_rest(page, gateway)
    for number, step in enumerate(visit.steps, start=1):
        try:
            await _take(step, page)
        except Error as error:
            what = step.click or step.fill or step.wait
            raise FileError(f"Step {number} could not be taken: {what!r} did not become ready.") from error
        await _come_to_rest(page, gateway)
    gateway.is_frozen = True
    if gateway.failure or gateway.loaded is None:
        raise FileError(gateway.failure or "The page kept moving on to other addresses.")


async def _come_to_rest(page: Page, gateway: SiteGateway) -> None:
    """A page that polls never goes quiet, and is audited as it then is."""
    for _ in range(QUIET_SECONDS * 10):
        await asyncio.sleep(0.1)
        if gateway.loaded or gateway.failure:
            break
    with suppress(Error):
        await page.wait_for_load_state("networkidle", timeout=QUIET_SECONDS * 1000)


async def _take(step: Step, page: Page) -> None:
    timeout = STEP_SECONDS * 1000
    if step.click:
        await page.locator(step.click).first.click(timeout=timeout)
    elif step.fill:
        await page.locator(step.fill).first.fill(step.value, timeout=timeout)
    elif isinstance(step.wait, str):
        await page.locator(step.wait).first.wait_for(timeout=timeout)
    else:
        await asyncio.sleep(step.wait or 0)


async def _require_same_page(tab: Tab, visit: Visit) -> None:
    asked, reached = (_place(it) for it in (visit.asked, tab.page.url))
    is_sign_in = names_sign_in(reached) or await tab.call("asksForPassword")
    if asked != reached and is_sign_in and not names_sign_in(asked):
        raise FileError(f"It led to a sign-in page, {tab.page.url.partition('?')[0]}. Give credentials that are valid.")


def names_sign_in(address: str) -> bool:
    return SIGN_IN.search(words_in(address)) is not None


def _place(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.netloc.removeprefix('www.')}{parts.path.rstrip('/')}#{parts.fragment.partition('?')[0]}"
