import json
import re
from pathlib import Path

from playwright.sync_api import expect

import audits.engine.browser
from tests.support.browser import create_first_admin, drop
from tests.support.samples import NO_ALT, SITE, SLOW, write_folder, zipped

AXE = next((Path(audits.engine.browser.__file__).parent / "vendor").glob("axe*.js"))


def verdict(page):
    return page.locator("#verdict")


def test_a_new_admin_gets_from_the_link_to_a_red_verdict_and_then_a_green_one(studio, studio_page, tmp_path):
    page = studio_page
    studio.serve()
    if "REDIS_URL" in studio.environment:
        studio.worker()
    create_first_admin(page, studio)
    page.get_by_role("link", name="Create a project").click()
    page.get_by_label("Name", exact=True).fill("Our shop")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("/audits/new/"))

    # More than one batch of directory entries, and a folder that must stay behind.
    extras = {f"notes/{n}.txt": "x" for n in range(120)} | {"node_modules/lib/a.html": NO_ALT, "slow.html": SLOW}
    folder = write_folder(tmp_path / "site", SITE | extras)
    drop(page, folder)
    expect(page.get_by_role("heading", name="123 files chosen")).to_be_visible()
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.keyboard.press("Enter")

    expect(verdict(page)).to_have_text("Auditing")
    page.get_by_role("link", name="Upload a new version").focus()
    expect(verdict(page)).to_have_text("Blocked")
    assert len(frames) > 1, "the socket, not polling, should bring the news"
    expect(page.get_by_role("link", name="Upload a new version")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("blocked")
    expect(page.get_by_text("Blocks merge")).to_be_visible()
    expect(page.locator("#events")).to_contain_text("Run 1 blocked")

    page.get_by_label("Search").fill("about")
    expect(page.locator("#announcer")).to_have_text("1 finding")
    expect(page.get_by_label("Search")).to_be_focused()
    assert "q=about" in page.url
    page.get_by_role("link", name="Files 2").press("Enter")
    expect(page.get_by_role("list", name="Audited files")).to_contain_text("slow.html")
    expect(page.get_by_role("link", name="Files 2")).to_be_focused()
    page.go_back()

    page.get_by_role("link", name="pages/about.html:6", exact=True).click()
    expect(page.locator(".finding-line mark")).to_have_text('<p class="faint">')
    page.wait_for_load_state()
    assert page.locator(".picture img").evaluate("image => image.naturalWidth") > 0

    page.get_by_role("link", name="site", exact=True).click()
    page.get_by_role("link", name="Upload a new version").click()
    page.wait_for_url(re.compile("/audits/new/"))
    (folder / "slow.html").unlink()
    (folder / "css/site.css").write_text("body { color: #000; background: #fff }")
    page.get_by_label("Choose a folder").set_input_files(folder)
    page.get_by_role("button", name="Start audit").click()
    expect(verdict(page)).to_have_text("Passed")
    expect(page.get_by_text("May merge")).to_be_visible()

    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#events")).to_contain_text("Run 3 passed")
    with page.expect_download() as download:
        page.get_by_role("link", name="Report (JSON)").click()
    assert [file["path"] for file in json.loads(download.value.path().read_text())["files"]] == ["pages/about.html"]
    assert "Traceback" not in studio.log


def test_a_refusal_loses_nothing_and_submitted_markup_never_runs(embedded, studio_page, tmp_path):
    page = studio_page
    embedded.serve()
    embedded.run("project", "create", "shop")
    create_first_admin(page, embedded)
    page.goto(f"{embedded.url}/audits/new/")
    (tmp_path / "site.zip").write_bytes(zipped(SITE))
    page.get_by_label("Choose files or a ZIP").set_input_files(tmp_path / "site.zip")
    page.get_by_text("Options").click()
    page.get_by_label("Commit").fill("not a commit")
    page.get_by_role("button", name="Start audit").click()
    expect(page.locator("#errors [role=alert]")).to_be_focused()
    page.get_by_label("Commit").fill("9fceb02")
    page.get_by_role("button", name="Start audit").click()
    expect(page.get_by_role("link", name="pages/about.html:6", exact=True)).to_be_visible()

    page.goto(f"{embedded.url}/audits/new/")
    page.get_by_text("Or paste markup").click()
    page.get_by_label("Markup").fill('<img src="x" onerror="window.ran = true"><script>window.ran = true</script>')
    page.get_by_role("button", name="Start audit").click()
    page.get_by_role("link", name="pasted.html:1").first.click()
    expect(page.locator(".source")).to_contain_text("<script>window.ran = true</script>")
    assert page.evaluate("window.ran") is None


def test_every_page_of_the_demo_passes_axe_in_light_and_dark_and_fits_320_pixels(embedded, studio_page):
    page = studio_page
    faults = []

    def check(path):
        page.goto(embedded.url + path)
        page.evaluate(AXE.read_text())
        for scheme, width in (("light", 1280), ("dark", 320)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            result = page.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")
            faults.extend((path, scheme, it["id"], it["nodes"][0]["html"]) for it in result["violations"])
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((path, width, "scrolls sideways"))

    embedded.serve("--demo")
    check("/sign-in/")
    check(embedded.setup_link.removeprefix(embedded.url))
    create_first_admin(page, embedded)
    traces = "/projects/default/demo/traces"
    for trace, outcome in (("demo-opening-hours", "Passed"), ("demo-catalogue", "Blocked"), ("demo-join", "Blocked")):
        page.goto(f"{embedded.url}{traces}/{trace}/")
        expect(verdict(page)).to_have_text(outcome)
    for path in ("/", "/traces/", "/audits/new/", "/projects/new/", "/projects/default/demo/settings/", "/missing/"):
        check(path)
    for path in ("demo-join/", "demo-join/?tab=files", "demo-opening-hours/", "demo-catalogue/runs/1/findings/1/"):
        check(f"{traces}/{path}")
    assert faults == []
