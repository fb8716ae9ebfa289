"""Uploads, documents, insights and comparisons in a real browser, on an embedded studio. The jobs use only keys."""

import json
import re
import shutil
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from audits.demo import SAMPLES
from audits.insights.demo.site import site_at
from tests.support.browser import drop
from tests.support.relay import Relay
from tests.support.samples import CLEAN, NO_ALT, SITE, SLOW, write_folder, zipped
from tests.support.servers import installed_studio, wait_for
from tests.support.visits import verdict, visiting


@pytest.fixture(scope="module")
def shared_visits(tmp_path_factory):
    with installed_studio(tmp_path_factory.mktemp("studio")) as studio:
        studio.serve()
        with visiting(studio) as visits:
            yield visits


@pytest.fixture
def visits(shared_visits):
    yield shared_visits
    shared_visits.end_test()


def start_project(visits, name, address="/"):
    """From Home to the new project's New audit page."""
    page, keys = visits.open(address)
    keys.follow(re.compile("Create a project|New project"))
    keys.type("Name", name)
    keys.leave_by(page.get_by_label("Name", exact=True))
    assert "/audits/new/" in page.url
    return page, keys


def paste(keys, markup):
    keys.open("Or paste markup")
    keys.type("Markup", markup)
    keys.submit("Start audit")


def test_a_new_admin_gets_to_a_red_verdict_and_then_a_green_one(visits, tmp_path):
    page, keys = start_project(visits, "Our shop")
    # More than one batch of directory entries, and a folder that must stay behind.
    extras = {f"notes/{n}.txt": "x" for n in range(120)} | {"node_modules/lib/a.html": NO_ALT, "slow.html": SLOW}
    folder = write_folder(tmp_path / "site", SITE | extras)
    drop(page, folder)
    expect(page.get_by_role("heading", name="123 files chosen")).to_be_visible()
    keys.submit("Start audit")

    expect(verdict(page)).to_have_text("Auditing")
    new_version = page.get_by_role("link", name="Upload a new version")
    keys.reach(new_version)
    expect(verdict(page)).to_have_text("Blocked")
    expect(new_version).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("blocked")
    expect(page.get_by_text("Blocks merge")).to_be_visible()
    expect(page.locator("#events")).to_contain_text("Run 1 blocked")

    keys.type("Search", "about")
    expect(page.locator("#announcer")).to_have_text("1 finding")
    expect(page.get_by_label("Search", exact=True)).to_be_focused()
    expect(page).to_have_url(re.compile("q=about"))
    keys.press(page.get_by_role("link", name="Files 2"))
    expect(page.get_by_role("list", name="Audited files")).to_contain_text("slow.html")
    expect(page.get_by_role("link", name="Files 2")).to_be_focused()

    keys.type("Find traces, files and rules", "pages about")
    keys.submit("Find")
    keys.follow("pages/about.html")
    keys.follow("pages/about.html:6", exact=True)
    expect(page.locator(".finding-line mark")).to_have_text('<p class="faint">')
    assert page.locator(".picture img").evaluate("image => image.naturalWidth") > 0

    keys.follow("site", exact=True)
    keys.follow("Remove files")
    keys.type("Reason", "The page is retired")
    keys.tick("slow.html")
    page.keyboard.press("Enter")
    expect(page.locator("#events")).to_contain_text("Run 2 blocked")
    keys.follow("Upload a new version")
    (folder / "slow.html").unlink()
    (folder / "css/site.css").write_text("body { color: #000; background: #fff }")
    keys.choose_files("Choose a folder", folder)
    keys.submit("Start audit")
    expect(verdict(page)).to_have_text("Passed")
    expect(page.get_by_text("May merge")).to_be_visible()

    keys.submit("Retry")
    expect(page.locator("#events")).to_contain_text("Run 4 passed")
    report = json.loads(keys.download("Report (JSON)").read_text())
    assert [file["path"] for file in report["files"]] == ["pages/about.html"]


def test_a_refusal_loses_nothing_and_submitted_markup_never_runs(visits, tmp_path):
    page, keys = start_project(visits, "Refusals")
    new_audit = page.url
    (tmp_path / "site.zip").write_bytes(zipped(SITE))
    keys.choose_files("Choose files or a ZIP", tmp_path / "site.zip")
    keys.open("Options")
    keys.type("Commit", "not a commit")
    page.keyboard.press("Enter")
    expect(page.locator("#errors [role=alert]")).to_be_focused()
    keys.type("Commit", "9fceb02")
    keys.submit("Start audit")
    expect(page.get_by_role("link", name="pages/about.html:6", exact=True)).to_be_visible()

    page.goto(new_audit)
    paste(keys, '<img src="x" onerror="window.ran = true"><script>window.ran = true</script>')
    keys.follow("pasted.html:1")
    expect(page.locator(".source")).to_contain_text("<script>window.ran = true</script>")
    assert page.evaluate("window.ran") is None


def test_clean_up_a_folder_of_documents(visits, tmp_path):
    folder = tmp_path / "minutes"
    folder.mkdir()
    for name in ("minutes-april.docx", "minutes-may.docx"):
        shutil.copy(SAMPLES / "documents" / name, folder)
    page, keys = start_project(visits, "Minutes")
    keys.choose_files("Choose a folder", folder)
    keys.submit("Start audit")
    expect(verdict(page)).to_have_text("Blocked")

    keys.submit("Propose fixes")
    keys.press(page.get_by_role("button", name="Accept all automatic fixes"))
    expect(page.locator("#outcome")).to_contain_text("With the accepted fixes")
    keys.follow("Questions")
    for picture in page.locator(".question-row").all():
        keys.reach(picture.locator("[name=answer]"))
        page.keyboard.type("The library’s crest\n")
        expect(picture).to_contain_text("Fix verified")
    expect(page.locator("#outcome")).not_to_contain_text("undecided")

    with zipfile.ZipFile(keys.download("Download the ZIP")) as archive:
        assert sorted(archive.namelist()) == ["minutes-april.docx", "minutes-may.docx"]
    keys.submit("Send as the next run")
    expect(verdict(page)).to_have_text("Passed")


def test_find_the_worst_shared_template_from_a_heatmap(visits, tmp_path):
    page, keys = start_project(visits, "Council")
    keys.choose_files("Choose a folder", write_folder(tmp_path / "site", site_at(0)))
    keys.submit("Start audit")
    expect(verdict(page)).to_have_text("Blocked")

    keys.follow("Home", exact=True)
    keys.follow("Insights of Council")
    keys.follow("Heatmaps")
    keys.open("Show as a table: Folder by WCAG criterion")
    cells = page.get_by_role("table", name="Folder by WCAG criterion").get_by_role("link")
    keys.leave_by(max(cells.all(), key=lambda cell: int(cell.inner_text())))

    expect(page.get_by_role("region", name="Shared templates behind them")).to_contain_text("--muted")
    keys.follow("All templates, worst first")
    expect(page.locator(".card h2").first).to_have_text("--muted")


def test_check_a_report_against_its_workbook(visits, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Branch", "Loans"], ["Old Town", 6875], ["Harbour", 4120], ["Riverside", 2260]):
        workbook.active.append(row)
    workbook.save(tmp_path / "loans.xlsx")
    (tmp_path / "report.md").write_text("# Lending\n\nOld Town recorded 6,875 loans. Harbour had 4,210 loans.\n")
    page, keys = start_project(visits, "Lending")

    keys.follow("Home", exact=True)
    keys.follow("Compare files of Lending")
    keys.choose_files("Upload a source", tmp_path / "report.md")
    keys.choose_files("Upload targets", tmp_path / "loans.xlsx")
    keys.submit("Compare")
    expect(page.locator("#targets td").last).to_have_text("1")  # contradicted
    keys.follow("loans.xlsx", exact=True)
    for words in ("Harbour had 4,210 loans", "B3"):
        expect(page.get_by_role("main")).to_contain_text(words)


def test_a_page_that_was_cut_off_reconnects_and_catches_up(visits):
    with Relay(visits.studio.port) as relay:
        page, keys = start_project(visits, "Relayed", relay.url)
        paste(keys, CLEAN.strip())
        expect(verdict(page)).to_have_text("Passed")
        _, elsewhere = visits.open(page.url.replace(relay.url, ""))
        warning = page.locator("#not-live")

        relay.go_down()
        expect(warning).to_be_visible()
        elsewhere.submit("Retry")
        expect(elsewhere.page.locator("#events")).to_contain_text("Run 2 passed")
        assert "Run 2" not in page.locator("#events").inner_text()
        relay.come_back()
        wait_for(lambda: relay.sockets)
        expect(page.locator("#events")).to_contain_text("Run 2 passed")
        expect(warning).to_be_hidden()

        with page.expect_websocket() as reopened:
            relay.close_sockets_politely()
        frames = []
        reopened.value.on("framereceived", lambda frame: frames.append(frame))
        elsewhere.submit("Retry")
        expect(page.locator("#events")).to_contain_text("Run 3 passed")
        assert len(frames) > 1, "the socket, not polling, should bring the news"
