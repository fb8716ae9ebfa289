import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from playwright.sync_api import expect

import audits.engine.browser
from tests.audits.repairs.samples import FAINT, MOUSE_ONLY, NO_ALT, PIER
from tests.support.browser import create_first_admin
from tests.support.samples import zipped
from tests.support.servers import wait_for

AXE = next((Path(audits.engine.browser.__file__).parent / "vendor").glob("axe*.js"))
PROJECT = "/projects/default/shop"


def barriers(page):
    """In light at a desk's width, and in dark at a phone's."""
    found = []
    page.evaluate(AXE.read_text())
    for scheme, width in (("dark", 320), ("light", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        result = page.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")
        found += [(scheme, it["id"], it["nodes"][0]["html"]) for it in result["violations"]]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append((width, "scrolls sideways"))
    return found


def test_a_reviewer_takes_a_trace_from_blocked_to_passed_by_keyboard(embedded, studio_page):
    page = studio_page
    embedded.serve()
    pipeline = embedded.pipeline()
    pipeline.send("upload", {"book.html": MOUSE_ONLY + FAINT + NO_ALT, "pier.svg": PIER})
    create_first_admin(page, embedded)
    page.goto(f"{embedded.url}{PROJECT}/traces/upload/")
    expect(page.locator("#verdict")).to_have_text("Blocked")
    page.get_by_role("button", name="Propose fixes").press("Enter")
    button, contrast, image = (page.locator(f"#fix-{number}") for number in (1, 2, 3))
    expect(button.locator("ins").first).to_contain_text("button")

    page.get_by_role("button", name="Go to the first fix").press("Enter")
    page.keyboard.press("r")
    expect(button).to_contain_text("Rejected")
    expect(button).to_be_focused()
    page.keyboard.press("g")
    expect(button).to_contain_text("Fix plan 1 hands it to the author")
    page.keyboard.press("a")
    expect(button).to_contain_text("admin accepted")
    page.keyboard.type("jje")
    page.keyboard.type("The north pier")

    # Someone else decides meanwhile. Their decision arrives, and the half-written words stay.
    pipeline.request("POST", "/traces/upload/runs/1/review/fixes/3", json={"action": "accept", "text": "A jetty"})
    pipeline.request("POST", "/traces/upload/runs/1/review/fixes/2", json={"action": "accept"})
    expect(contrast).to_contain_text("Fix verified")
    expect(image.get_by_role("textbox")).to_have_value("The north pier")
    page.keyboard.press("Enter")
    expect(image.get_by_role("alert")).to_contain_text("changed this a moment before you")
    assert barriers(page) == []
    page.keyboard.press("Enter")
    expect(image.locator("ins")).to_contain_text("The north pier")
    expect(page.locator("#announcer")).to_contain_text("With the accepted fixes: passed")
    assert pipeline.request("GET", "/traces/upload/gate")["a11yStatus"] == "blocked"

    for tab in ("Images", "Changed files"):
        with page.expect_navigation():
            page.get_by_role("link", name=tab).press("Enter")
        assert barriers(page) == []
    page.get_by_role("button", name="Send as the next run").press("Enter")
    expect(page.locator("#verdict")).to_have_text("Passed")
    assert pipeline.request("GET", "/traces/upload/gate")["approved"]

    page.goto(f"{embedded.url}{PROJECT}/settings/design-tokens/")
    page.get_by_label("Tokens", exact=True).fill(":root { --paper: #ffffff; --grey: #777777; --ink: #000000 }")
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_role("table")).to_contain_text("4.47")
    assert barriers(page) == []
    for path in ("library/", "library/starters/dialog/", "traces/upload/plans/1/"):
        page.goto(f"{embedded.url}{PROJECT}/{path}")
        assert barriers(page) == []
    expect(page.get_by_text("These findings are gone in run 2")).to_be_visible()
    assert "Traceback" not in embedded.log


def test_reviewers_who_act_at_once_lose_no_decision(studio):
    studio.serve()
    if "REDIS_URL" in studio.environment:
        studio.worker()
    pipeline, review = studio.pipeline(), "/traces/pr-1/runs/1/review"
    options = json.dumps({"traceId": "pr-1", "mode": "implementer", "fixMode": "suggest-only", "quick": True})
    archive = zipped({f"{name}.html": NO_ALT for name in "abcd"})
    pipeline.request("POST", "/runs", data={"options": options}, files={"archive": ("files.zip", archive)})
    pipeline.wait_until("pr-1", "finished")
    wait_for(lambda: pipeline.request("GET", review)["state"] == "verified")

    def describe(number, words):
        try:
            return pipeline.request("POST", f"{review}/fixes/{number}", json={"action": "accept", "text": words})[
                "answer"
            ]
        except httpx.HTTPStatusError as refusal:
            assert refusal.response.status_code == 409
            return None

    with ThreadPoolExecutor(8) as reviewers:
        answers = list(reviewers.map(describe, [1, 1, 2, 2, 3, 3, 4, 4], [f"Pier {letter}" for letter in "ABCDEFGH"]))

    wait_for(lambda: pipeline.request("GET", review)["state"] == "verified")
    fixes = pipeline.request("GET", f"{review}/fixes")
    assert [fix["answer"] for fix in fixes] == [answer for answer in answers if answer], "one of each pair was told"
    assert all(fix["state"] == "verified" and fix["answer"] in fix["hunks"][0]["after"] for fix in fixes)
    assert pipeline.request("GET", review)["outcome"]["status"] == "passed"
    assert "Traceback" not in studio.log
