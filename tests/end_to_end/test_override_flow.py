import re
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import audits.engine.browser
from tests.support.browser import PASSWORD, create_first_admin
from tests.support.samples import NO_ALT

AXE = next((Path(audits.engine.browser.__file__).parent / "vendor").glob("axe*.js"))


def barriers(page):
    page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate("async () => (await axe.run()).violations.map(it => it.id)")


def test_from_blocked_through_request_and_approval_to_expiry(embedded, studio_page):
    admin, developer = studio_page, studio_page.context.browser.new_page()
    embedded.serve()
    pipeline = embedded.pipeline()
    trace = pipeline.send("pr-1", {"a.html": NO_ALT})["studioView"]

    def gate():
        return pipeline.request("GET", "/traces/pr-1/gate")["a11yStatus"]

    create_first_admin(admin, embedded)
    admin.get_by_role("link", name="Settings").click()
    admin.get_by_label("Username").fill("dev")
    admin.get_by_role("button", name="Add member").click()
    developer.goto(admin.locator("#secret").inner_text())
    for field in developer.locator("[type=password]").all():
        field.fill(PASSWORD)
    developer.get_by_role("button", name="Save and sign in").click()

    developer.goto(trace)
    verdict = developer.locator("#verdict")
    expect(verdict).to_have_text("Blocked")
    developer.get_by_role("link", name="Override a.html:2").click()
    developer.get_by_label("Accepted risk").check()
    developer.get_by_label("Reason").fill("The photo goes next week")
    developer.get_by_label("Last day").fill("2999-01-31")
    assert barriers(developer) == []
    developer.get_by_role("button", name="Send the request").click()
    expect(developer.get_by_role("link", name="Override requested")).to_be_visible()
    assert gate() == "blocked"

    admin.get_by_role("link", name="Overrides").click()
    admin.get_by_role("link", name=re.compile("Override 1")).click()
    expect(admin.get_by_text("The photo goes next week")).to_be_visible()
    assert barriers(admin) == []
    admin.get_by_role("button", name="Approve").click()
    expect(verdict).to_have_text("Overridden")  # the developer's page was not reloaded
    assert gate() == "override"

    # Instead of waiting for the day.
    with closing(sqlite3.connect(embedded.folder / "home/studio.sqlite3", timeout=30)) as database, database:
        database.execute("UPDATE audits_override SET expires_at = datetime('now')")
    assert gate() == "blocked"
    expect(verdict).to_have_text("Blocked")
    expect(developer.locator("#events")).to_contain_text("Override 1 was ended by its expiry")
