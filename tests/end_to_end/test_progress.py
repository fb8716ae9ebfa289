"""A folder of documents is audited again in every way that the pages offer. The four counts must be right each time."""

import io
import re
from pathlib import Path
from tempfile import mkdtemp

import docx
from bs4 import BeautifulSoup
from docx.shared import RGBColor
from playwright.sync_api import expect

from audits.engine.documents import libreoffice
from tests.end_to_end.test_library_jobs import start_project
from tests.support.samples import write_folder, zipped
from tests.support.servers import installed_studio
from tests.support.visits import verdict, visiting


def notice(*faint_colours):
    """Each colour is one finding, and there are no others."""
    document, file = docx.Document(), io.BytesIO()
    document.core_properties.title, document.core_properties.language = "Notice", "en-GB"
    document.add_heading("Notice", 1)
    for colour in faint_colours:
        document.add_paragraph().add_run("The park closes at dusk.").font.color.rgb = RGBColor.from_string(colour)
    document.save(file)
    return file.getvalue()


def expect_counts(page, fixed, new, persistent, regressed):
    """On the run's page, on Insights, and in the report that Insights exports."""
    counts = {"?tab=fixed": fixed, "?change=new": new, "?change=persistent": persistent, "?change=regressed": regressed}
    for address, count in counts.items():
        expect(page.locator(f'.changes a[href="{address}"]')).to_have_text(re.compile(rf"^{count} "))
    insights = page.url.partition("traces/")[0] + "insights/"
    overview = BeautifulSoup(page.request.get(f"{insights}?source=Parks").text(), "html.parser")
    assert [int(it.text) for it in overview.select(".tally dd")[:4]] == list(counts.values())
    report = page.request.get(f"{insights}exports/audit-report.md?source=Parks").text()
    assert f"| {fixed} | {new} | {persistent} | {regressed} |" in report


def test_the_four_counts_are_right_on_every_path(tmp_path):
    with installed_studio(tmp_path) as studio:
        studio.serve()
        with visiting(studio) as visits:
            page, _ = start_project(visits, "City")
            new_audit = page.url

            def send(files, folder="Parks", address=new_audit, branch=""):
                page.goto(address)
                if folder:
                    page.locator("#pick-folder").set_input_files(
                        write_folder(Path(mkdtemp(dir=tmp_path), folder), files)
                    )
                else:
                    picked = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
                    page.locator("#pick-files").set_input_files(picked)
                if branch:
                    page.get_by_text("Options").click()
                    page.get_by_text("For developers").click()
                    page.get_by_label("Branch", exact=True).fill(branch)
                page.get_by_role("button", name="Start audit").click()
                expect(verdict(page)).to_have_text(re.compile("Blocked|Passed|Warned"))

            old = libreoffice.convert(notice("BBBBBB"), ".docx", "doc:MS Word 97")
            send({"a.doc": old, "report.docx": notice("BBBBBB", "CCCCCC")})
            expect(page.locator(".changes")).to_have_count(0)
            first = page.url

            # Send as the next run, with a.doc converted to a.docx
            page.get_by_role("button", name="Propose fixes").click()
            page.get_by_role("button", name="Accept all").click()
            page.locator("#send").click()
            expect_counts(page, fixed=3, new=0, persistent=0, regressed=0)

            # New audit, after an unrelated folder and an audit of main
            send({"report.docx": notice()}, "Housing")
            expect(page.locator(".changes")).to_have_count(0)
            send({"guide.docx": notice()}, "repository", branch="main")
            send({"a.docx": notice("BBBBBB"), "report.docx": notice("CCCCCC", "DDDDDD")})
            expect_counts(page, fixed=0, new=1, persistent=0, regressed=2)

            # A new version of one file
            upload = page.get_by_role("link", name="Upload a new version").evaluate("link => link.href")
            send({"report.docx": notice("DDDDDD")}, "", upload)
            expect_counts(page, fixed=1, new=0, persistent=1, regressed=1)  # what came back stays so until it is fixed

            # A ZIP of the folder, and Retry
            send({"Parks.zip": zipped({"a.docx": notice(), "report.docx": notice("DDDDDD", "AAAAAA")})}, "")
            expect_counts(page, fixed=1, new=1, persistent=1, regressed=0)
            page.get_by_role("button", name="Retry", exact=True).click()
            expect_counts(page, fixed=0, new=0, persistent=2, regressed=0)

            page.goto(first.partition("traces/")[0] + "insights/")
            expect(page.locator("[aria-labelledby=folders] tbody th")).to_have_text(["main", "Housing", "Parks"])
            visits.end_test()
