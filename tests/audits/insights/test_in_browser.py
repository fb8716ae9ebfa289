from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from audits.engine import browser
from tests.audits.analysis.insights.made import fault, markup

AXE = Path(browser.__file__).with_name("vendor") / "axe.min.js"
TAGGED = "<b>bold.html"


@pytest.fixture
def session(live_server, ran, signed_in_as):
    """Made before the browser starts, since the ORM refuses to run beside it."""
    faint = fault("color-contrast", cause="--muted")
    ran(markup("a.html", faint, fault("label")), markup("b.html", faint), weeks_ago=1)
    ran(markup("a.html", faint), markup(TAGGED, faint, faint, faint, fault("label")), markup("c.html", status="failed"))
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": signed_in_as("viewer").cookies[name].value, "url": live_server.url}


def barriers(page):
    page.evaluate(AXE.read_text())
    results = page.evaluate("axe.run({resultTypes: ['violations'], rules: {'target-size': {enabled: true}}})")
    return [(it["id"], it["nodes"][0]["html"]) for it in results["violations"]]


def test_the_charts_draw_from_our_own_files_and_lead_to_findings(session, studio_page):
    page, hosts = studio_page, set()
    page.context.add_cookies([session])
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto(f"{session['url']}/projects/north/shop/insights/")
    expect(page.locator("[data-chart=trend] .scatterlayer .trace")).to_have_count(3)
    assert barriers(page) == []

    page.get_by_role("link", name="Heatmaps").click()
    files = page.locator("[data-table=files-table]")
    expect(files.locator(".ytick").first).to_have_text(TAGGED)
    page.get_by_text("Show as a table: File by rule").press("Enter")
    page.get_by_label("Severity").select_option("moderate")
    expect(files.locator(".textpoint")).to_have_text(["3", "1", "–"])
    expect(page.locator("#files-table")).to_be_visible()
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 320, "height": 800})
    expect(files.locator(".main-svg").first).to_have_css("background-color", "rgb(24, 27, 35)")
    assert barriers(page) == []
    page.wait_for_function("() => document.documentElement.scrollWidth <= 320")

    page.reload()
    files.locator(".textpoint").first.click(force=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("3 findings in 1 file")

    page.go_back()
    cells = page.get_by_role("grid", name="File by rule").get_by_role("gridcell")
    expect(cells.first).to_be_focused()
    assert hosts == {session["url"].removeprefix("http://")}


def test_arrow_keys_reach_a_cell_enter_opens_it_and_back_returns_to_it(session, studio_page):
    page = studio_page
    page.context.add_cookies([session])
    page.goto(f"{session['url']}/projects/north/shop/insights/?tab=heatmaps")
    grid = page.get_by_role("grid", name="File by rule")
    expect(grid.locator("[tabindex='0']")).to_have_count(1)
    expect(page.locator("[data-table=files-table] .xtick").first).to_contain_text("Text has too")

    grid.locator("[tabindex='0']").focus()
    for key in ("ArrowRight", "ArrowDown", "Home", "ArrowLeft"):
        page.keyboard.press(key)
    reached = grid.get_by_role("row").nth(1).get_by_role("gridcell").first
    expect(reached).to_be_focused()
    assert reached.get_attribute("aria-label").startswith("a.html. Text has too little contrast")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("1 finding in 1 file")
    page.go_back()
    expect(reached).to_be_focused()

    page.goto(f"{session['url']}/insights/")
    page.get_by_role("grid", name="Organisation by WCAG criterion").get_by_role("gridcell").first.press("Enter")
    page.get_by_role("region", name="Shared templates behind them").get_by_role("link", name="--muted").click()
    expect(page.get_by_role("heading", name="How to fix it")).to_be_visible()
