"""Unblocking pull requests in a real browser, by keyboard alone, on each way to deploy."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from tests.audits.repairs.samples import FAINT, MOUSE_ONLY, NO_ALT, PIER
from tests.support import servers
from tests.support.forges.github import FakeGitHub
from tests.support.samples import CLEAN, write_folder, zipped
from tests.support.servers import wait_for
from tests.support.visits import choose_password, verdict, visiting

PROJECT = "/projects/default/shop"
BOOKING = {"book.html": MOUSE_ONLY + FAINT + NO_ALT, "pier.svg": PIER}
EXPIRE_NOW = "Override.objects.exclude(expires_at=None).update(expires_at=timezone.now())"


@pytest.fixture(scope="module", params=["embedded", pytest.param("production", marks=pytest.mark.deployment)])
def shared_visits(request, tmp_path_factory):
    """The project `shop` has a pipeline's token, and is connected to a GitHub."""
    folder = tmp_path_factory.mktemp("studio")
    with ExitStack() as stack:
        if request.param == "embedded":
            studio = stack.enter_context(servers.installed_studio(folder))
        else:
            redis = stack.enter_context(contextmanager(servers.redis_url.__wrapped__)(folder))
            database = map(request.getfixturevalue, ["postgresql", "migrated_database"])
            studio = stack.enter_context(contextmanager(servers.production.__wrapped__)(folder, *database, redis))
        forge = stack.enter_context(FakeGitHub())
        studio.environment["A11Y_STUDIO_GIT_ORIGINS"] = forge.origin
        studio.serve()
        if request.param == "production":
            studio.worker()
        visits = stack.enter_context(visiting(studio))
        visits.pipeline, visits.forge = studio.pipeline(), forge
        connect(visits, forge)
        yield visits


@pytest.fixture
def visits(shared_visits):
    yield shared_visits
    shared_visits.end_test()


def connect(visits, forge):
    forge.commit("main", {"index.html": CLEAN})
    page, keys = visits.open(f"{PROJECT}/settings/")
    keys.follow("Pull requests")
    keys.type("API address", forge.api_url)
    keys.type("Repository", forge.repository)
    keys.type("Access token", forge.token)
    keys.submit("Connect")
    forge.hook_url, forge.secret = page.inner_text("#hook-url"), page.inner_text("#secret")


def blocked_pull(forge, files, branch):
    """Gives the pull request, and where its failing status leads."""
    pull = forge.open_pull(files, branch)
    wait_for(lambda: forge.state_of(pull) == "failure")
    return pull, forge.status_of(pull.head)["target_url"]


def test_unblock_a_pull_request_by_fixing_it(visits, tmp_path):
    pull, details = blocked_pull(visits.forge, BOOKING, "booking")
    page, keys = visits.open(details)
    expect(verdict(page)).to_have_text("Blocked")

    keys.submit("Propose fixes")
    keys.press(page.get_by_role("button", name="Accept all automatic fixes"))
    expect(page.locator("#fix-2")).to_contain_text("Fix verified")
    keys.press(page.locator("#fix-3-answer"), "End")
    page.keyboard.type("The north pier\n")
    expect(page.locator("#outcome")).to_contain_text("With the accepted fixes: passed")
    patch = keys.download("Download the Patch")
    assert visits.forge.state_of(pull) == "failure", "the commit is what would merge"

    clone = write_folder(tmp_path, BOOKING)
    subprocess.run(["git", "apply", patch], cwd=clone, check=True)
    visits.forge.update_pull(pull, {"book.html": (clone / "book.html").read_text()})
    wait_for(lambda: visits.forge.state_of(pull) == "success")
    keys.follow("Go to the latest run")
    expect(verdict(page)).to_have_text("Passed")


def test_unblock_a_pull_request_by_override_until_it_expires(visits, tmp_path):
    """From a webhook, through a failing status and an approved override, to a passing status."""
    forge = visits.forge
    admin, admin_keys = visits.open(f"{PROJECT}/settings/")
    admin_keys.type("Username", "dev")
    admin_keys.submit("Add member")
    page, keys = visits.open(admin.inner_text("#secret"), signed_in=False)
    choose_password(page, keys)
    pull, details = blocked_pull(forge, {"a.html": NO_ALT}, "photo")
    assert forge.status_of(pull.head)["description"] == "Blocked. 1 critical finding."
    [comment] = wait_for(lambda: forge.comments_on(pull))
    assert "`a.html`, line 2" in comment

    page.goto(details)
    keys.follow("ask for an override")
    keys.tick("Accepted risk")
    keys.type("Reason", "The photo goes next week")
    keys.reach(page.get_by_label("Last day"))
    page.keyboard.type("01012999")
    keys.submit("Send the request")
    expect(page.get_by_role("link", name="Override requested")).to_be_visible()
    assert forge.state_of(pull) == "failure"

    admin_keys.follow("Home", exact=True)
    admin_keys.follow(re.compile(r"^Override \d+: what blocks"))
    expect(admin.get_by_text("The photo goes next week")).to_be_visible()
    admin_keys.submit("Approve")
    expect(verdict(page)).to_have_text("Overridden")  # the developer's page was not reloaded
    wait_for(lambda: forge.state_of(pull) == "success" and "overridden" in forge.comments_on(pull)[0])
    assert len(pull.comments) == 1

    clone = write_folder(tmp_path, {"index.html": CLEAN, "a.html": NO_ALT})
    words = ["audit", "--like", re.search(r"--like (\S+)", comment)[1], "--server", visits.studio.url]
    alike = visits.studio.run(*words, "--format", "json", cwd=clone, A11Y_STUDIO_TOKEN=visits.pipeline.token)
    assert (alike.returncode, json.loads(alike.stdout)["restsOnOverrides"]) == (0, True)

    # Instead of waiting for the day.
    imports = "from audits.models import Override; from django.utils import timezone"
    assert visits.studio.run("manage", "shell", "-c", f"{imports}; {EXPIRE_NOW}").returncode == 0
    expect(verdict(page)).to_have_text("Blocked")
    expect(page.locator("#events")).to_contain_text("was ended by its expiry")
    wait_for(lambda: forge.state_of(pull) == "failure")


def test_several_findings_are_assigned_and_overridden_with_or_without_scripts(visits):
    files = {f"gallery-{n}.html": NO_ALT for n in range(3)}
    trace = visits.pipeline.send("gallery", files)["studioView"]
    page, keys = visits.open(trace)
    keys.tick("Select all 3")
    expect(page.locator("#announcer")).to_contain_text("3 selected")
    keys.press(page.get_by_label("Select gallery-1.html"), "Space")
    expect(page.locator("#selected-count")).to_have_text("2 selected:")
    keys.leave_by(page.get_by_label("Select gallery-1.html"))
    keys.press(page.get_by_label("Owner", exact=True), "ArrowDown")
    keys.submit("Save owner")
    expect(page.get_by_text("Owner: ")).to_have_count(2)

    page, keys = visits.open(trace, java_script_enabled=False)
    keys.tick("Select all 3")
    keys.submit("Override those selected")
    keys.press(page.get_by_label("Accepted risk"), "ArrowDown")  # to "False alarm"
    keys.type("Reason", "They are decoration")
    keys.submit("Override")
    expect(verdict(page)).to_have_text("Overridden")


def test_a_reviewer_decides_by_single_keys_while_someone_else_does_too(visits):
    pipeline = visits.pipeline
    page, keys = visits.open(
        pipeline.send("upload", {"trip.html": BOOKING["book.html"], "pier.svg": PIER})["studioView"]
    )
    keys.submit("Propose fixes")
    button, contrast, image = (page.locator(f"#fix-{number}") for number in (1, 2, 3))
    expect(button.locator("ins").first).to_contain_text("button")

    keys.press(page.get_by_role("button", name="Go to the first fix"))
    page.keyboard.press("r")
    expect(button).to_contain_text("Rejected")
    expect(button).to_be_focused()
    page.keyboard.press("g")
    expect(button.get_by_role("button", name="First proposal")).to_be_visible()
    page.keyboard.press("g")
    expect(button).to_contain_text("Fix plan 1 hands it to the author")
    page.keyboard.press("a")
    expect(button).to_contain_text("admin accepted")
    page.keyboard.type("jje")
    page.keyboard.type("The north pier")

    # Their decision arrives, and the half-written words stay.
    pipeline.request("POST", "/traces/upload/runs/1/review/fixes/3", json={"action": "accept", "text": "A jetty"})
    pipeline.request("POST", "/traces/upload/runs/1/review/fixes/2", json={"action": "accept"})
    expect(contrast).to_contain_text("Fix verified")
    expect(image.get_by_role("textbox")).to_have_value("The north pier")
    page.keyboard.press("Enter")
    expect(image.get_by_role("alert")).to_contain_text("changed this a moment before you")
    page.keyboard.press("Enter")
    expect(image.locator("ins")).to_contain_text("The north pier")
    expect(page.locator("#announcer")).to_contain_text("With the accepted fixes: passed")
    assert pipeline.request("GET", "/traces/upload/gate")["a11yStatus"] == "blocked"

    keys.follow("Changed files")
    keys.submit("Send as the next run")
    expect(verdict(page)).to_have_text("Passed")
    assert pipeline.request("GET", "/traces/upload/gate")["approved"]
    page.goto(f"{visits.studio.url}{PROJECT}/traces/upload/plans/1/")
    expect(page.get_by_role("link", name="accepted fixes")).to_be_visible()

    page.goto(f"{visits.studio.url}{PROJECT}/settings/design-tokens/")
    keys.type("Tokens", ":root { --paper: #ffffff; --grey: #777777; --ink: #000000 }")
    keys.submit("Save")
    expect(page.get_by_role("table")).to_contain_text("4.47")


def test_a_key_that_comes_the_moment_a_fix_is_redrawn_does_not_reload_the_page(visits):
    page, keys = visits.open(visits.pipeline.send("hasty", {"trip.html": FAINT})["studioView"])
    keys.submit("Propose fixes")
    keys.press(page.get_by_role("button", name="Go to the first fix"))
    page.evaluate("""() => {
        window.redraws = new MutationObserver(() => {
            if (!document.getElementById("fix-1-reopen")) return;
            redraws.disconnect();
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
        });
        redraws.observe(document.body, { childList: true, subtree: true });
    }""")
    page.keyboard.press("r")
    expect(page.locator("#fix-1")).to_contain_text("admin accepted")
    assert page.evaluate("'redraws' in window")
    expect(page.locator("#fix-1")).to_be_focused()


def test_reviewers_who_act_at_once_lose_no_decision(visits):
    pipeline, review = visits.pipeline, "/traces/race/runs/1/review"
    options = json.dumps({"traceId": "race", "mode": "implementer", "fixMode": "suggest-only", "quick": True})
    archive = zipped({f"{name}.html": NO_ALT for name in "abcd"})
    pipeline.request("POST", "/runs", data={"options": options}, files={"archive": ("files.zip", archive)})
    pipeline.wait_until("race", "finished")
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
