"""One studio and one browser for a whole file of tests. Each test works in a trace or a project of its own."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from audits.engine.browser.locate import launch_options
from tests.support.browser import PASSWORD
from tests.support.keyboard import Keyboard

WAIT_MS = 90_000


class Visits:
    """Opens pages, each in a browser profile of its own, and gathers script errors and what the CSP refuses."""

    def __init__(self, studio, browser):
        self.studio, self.browser, self.problems, self.admin = studio, browser, [], None
        self.tracebacks = 0

    def open(self, address="/", signed_in=True, **options):
        state = self.admin if signed_in else None
        context = self.browser.new_context(storage_state=state, viewport={"width": 1280, "height": 800}, **options)
        context.set_default_timeout(WAIT_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.problems.append(line.text))
        page.goto(self.studio.url + address if address.startswith("/") else address)
        return page, Keyboard(page)

    def create_first_admin(self):
        page, keys = self.open(self.studio.setup_link, signed_in=False)
        keys.type("Username", "admin")
        choose_password(page, keys)
        expect(page.get_by_role("heading", name="Projects", exact=True)).to_be_visible()
        self.admin = page.context.storage_state()

    def end_test(self):
        for context in self.browser.contexts:
            context.close()
        problems, self.problems = self.problems, []
        earlier, self.tracebacks = self.tracebacks, self.studio.log.count("Traceback")
        assert problems == []
        assert self.tracebacks == earlier, "the studio's log has a new traceback"


@contextmanager
def visiting(studio):
    """For a studio that is running, and has no admin yet."""
    expect.set_options(timeout=WAIT_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options("--disable-gpu")) as browser:
        visits = Visits(studio, browser)
        visits.create_first_admin()
        yield visits


def choose_password(page, keys):
    fields = page.locator("[type=password]").all()
    for field in fields:
        keys.reach(field)
        page.keyboard.type(PASSWORD)
    keys.leave_by(fields[-1])


def verdict(page):
    return page.locator("#verdict")
