"""From an untagged upload, through corrections by keyboard alone, to a confirmed file that passes."""

import json
import re

from playwright.sync_api import expect

from audits.engine.documents import pdf
from tests.audits.tag_editor.working import PROSE, untagged_report
from tests.support.servers import installed_studio
from tests.support.visits import verdict, visiting


def test_tag_correct_confirm_and_pass(tmp_path):
    (tmp_path / "report.pdf").write_bytes(untagged_report())
    with installed_studio(tmp_path) as studio:
        server = studio.serve()
        with visiting(studio) as visits:
            studio.pipeline()
            page, keys = visits.open("/audits/new/")
            keys.choose_files("Choose files or a ZIP", tmp_path / "report.pdf")
            keys.submit("Start audit")
            expect(verdict(page)).to_have_text("Blocked")
            keys.follow("report.pdf")
            keys.follow("Open the tag editor")
            keys.submit("Start")

            correct_the_headings(page, keys)
            describe_the_figure(page)
            reorder_split_and_merge(page)
            choose_headers(page)
            meet_another_tab(visits, page)
            audit_the_editor(studio, visits, page.url)

            server.terminate()
            server.wait()
            page.keyboard.press("a")
            expect(page.locator("#refusal")).to_contain_text("was not saved")
            studio.serve()
            page.reload()

            confirm_and_send(page, keys)
            visits.end_test()


def chosen(page):
    return page.locator("#outline [aria-selected=true]")


def press(page, *keys):
    """As fast as can be, without waiting for the studio between them."""
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#tags[data-busy]")).to_have_count(0)


def correct_the_headings(page, keys):
    expect(chosen(page)).to_contain_text("Uncertain")
    expect(chosen(page)).to_contain_text("What we lend")
    keys.reach(chosen(page))
    press(page, "s", "3")
    expect(page.locator("#announcer")).to_contain_text("Changed 3 blocks to Heading 3")
    press(page, "2")
    expect(page.locator("#announcer")).to_contain_text("Changed 3 blocks to Heading 2")


def describe_the_figure(page):
    press(page, "n")
    expect(chosen(page)).to_contain_text("Needs alt text")
    press(page, "t")
    page.keyboard.type("A map of the town\n")
    expect(page.locator("#announcer")).to_contain_text("Changed the alt text")
    expect(chosen(page)).to_be_focused()


def reorder_split_and_merge(page):
    lines = page.locator("#outline li")
    press(page, "PageUp", "ArrowDown", "Alt+ArrowUp")
    expect(lines.first).to_contain_text("What we lend")
    press(page, "Control+z", "ArrowDown", "x")
    expect(lines.first).to_contain_text("Library report")

    count = lines.count()
    press(page, "ArrowDown", "Tab", "Enter", "Escape")
    expect(chosen(page).locator(".tag-text")).to_have_text("The library")
    press(page, "m")
    expect(lines).to_have_count(count)


def choose_headers(page):
    press(page, "ArrowDown", "h")
    press(page, "Home", "ArrowDown", "Tab")
    press(page, "Home", "ArrowDown", "Enter")
    expect(page.locator(".tag-grid th")).to_have_text(["Branch", "Adults", "Children", "North", "South"])
    press(page, "Escape")


def meet_another_tab(visits, page):
    other, keys = visits.open(page.url)
    keys.type("Summary (optional)", "Loans by branch")
    press(other, "Enter")

    press(page, "p")
    expect(page.locator("#refusal")).to_contain_text("changed in another tab")
    expect(page.get_by_label("Summary (optional)")).to_have_value("Loans by branch")


def audit_the_editor(studio, visits, address):
    (studio.folder / "state.json").write_text(json.dumps(visits.admin))
    options = ("--storage-state", "state.json", "--rate", "50", "--profile", "strict", "--format", "json")
    [result] = json.loads(studio.run("audit", address, *options, cwd=studio.folder).stdout)["files"]
    assert result["status"] == "audited"
    assert [(it["ruleId"], it["selector"]) for it in result["violations"]] == []


def confirm_and_send(page, keys):
    keys.follow("Confirm and download")
    expect(page.get_by_label("Language", exact=True)).to_have_value("en")
    keys.type("Title", "Library report for the year")
    keys.tick("Declare that the file conforms to PDF/UA")
    keys.press(page.get_by_role("button", name="Confirm the tags"))
    expect(page.locator("#result")).to_contain_text("Confirmed by admin")

    heard = [(it.role, it.text) for it in pdf.outline(keys.download(re.compile("^Download")).read_bytes())]
    assert heard[:3] == [("heading 1", "Library report"), ("heading 2", "What we lend"), ("paragraph", " ".join(PROSE))]
    assert ("heading 2", "Where we are") in heard and heard[-1][1] == "A map of the town"

    keys.submit("Send as the next run")
    expect(verdict(page)).to_have_text("Passed")
