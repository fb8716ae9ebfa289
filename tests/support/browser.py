import pytest
from playwright.sync_api import expect, sync_playwright

from audits.engine.browser.locate import launch_options

PASSWORD = "a long test password"


@pytest.fixture
def studio_page():
    """A page that fails its test on a script error or on anything that the CSP refuses."""
    problems = []
    expect.set_options(timeout=45_000)
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options("--disable-gpu")) as browser:
        page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        yield page
    assert problems == []


def create_first_admin(page, studio):
    page.goto(studio.setup_link)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Projects")).to_be_visible()


def drop(page, *paths):
    """Drops files or folders as the desktop does, through the browser's own input handling."""
    box = page.locator("#dropzone").bounding_box()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})
