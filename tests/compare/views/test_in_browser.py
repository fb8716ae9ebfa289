from playwright.sync_api import expect

from tests.compare.comparing import CHANGED
from tests.compare.files import SALES
from tests.support.browser import create_first_admin


def csv_file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_a_comparison_from_upload_to_cell(studio, studio_page):
    page = studio_page
    studio.serve()
    if "REDIS_URL" in studio.environment:
        studio.worker()
    assert studio.run("project", "create", "shop").returncode == 0
    create_first_admin(page, studio)
    page.get_by_role("link", name="Compare", exact=True).click()
    page.get_by_role("link", name="New comparison").click()
    page.get_by_label("Upload a source").set_input_files(csv_file("march.csv", SALES))
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("alert")).to_contain_text("at least one target")
    page.get_by_label("Upload targets").set_input_files([csv_file("april.csv", CHANGED), csv_file("empty.csv", "\n")])
    page.get_by_role("button", name="Compare").click()

    expect(page.locator(".banner")).to_contain_text("1 differs from the source and 1 could not be compared")
    expect(page.get_by_role("row").last).to_contain_text("The file is empty.")
    page.get_by_role("link", name="april.csv").click()
    page.get_by_text("Choose the key").click()
    page.get_by_label("stores", exact=True).check()
    page.get_by_role("button", name="Compare by this key").click()
    expect(page.get_by_text("Rows are matched by")).to_contain_text("given key region, stores")
    page.get_by_role("link", name="After: 800").click()
    expect(page.locator("#cited")).to_have_text("Cited: 800")
    expect(page.locator("#cited")).to_be_focused()


def test_a_report_is_checked_from_the_keyboard(studio, studio_page):
    page = studio_page
    studio.serve()
    if "REDIS_URL" in studio.environment:
        studio.worker()
    assert studio.run("project", "create", "shop").returncode == 0
    create_first_admin(page, studio)
    page.get_by_role("link", name="Compare", exact=True).click()
    page.get_by_role("link", name="New comparison").click()
    text = "North had 1,240 in widgets.\n\nMorale rose 5%.\n\nSouth had 790 in gadgets."
    page.get_by_label("Upload a source").set_input_files(csv_file("report.md", text))
    page.get_by_label("Upload targets").set_input_files(csv_file("sales.csv", SALES))
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".banner")).not_to_contain_text("under way")
    page.get_by_role("link", name="sales.csv").first.click()
    page.get_by_role("button", name="Go to the next").click()
    for key in ("Enter", "n", "1"):
        page.keyboard.press(key)
    expect(page.locator("#claims-progress")).to_contain_text("All checked")
    expect(page.locator(".claim .row > .badge")).to_have_text(["Agrees", "Not checked", "Contradicts"])
    expect(page.locator("#result")).to_contain_text("contradicts 1 claim")
    page.keyboard.press("u")
    expect(page.locator("#claims-progress")).to_contain_text("1 left to check")
