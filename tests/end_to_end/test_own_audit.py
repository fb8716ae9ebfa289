"""The studio audits itself: `a11y-studio audit`, with its probes, on every page of a running demo."""

import json
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain

import pytest

from audits.engine.sites.visit import names_sign_in
from tests.access.routes import ANY_TOKEN, PERSON, TOKEN
from tests.access.test_every_route import TABLES
from tests.support.servers import COMMAND, installed_studio
from tests.support.tour import outside_services, take_tour
from tests.support.walking import Page, fewest, view_of

ADMIN_VIEWS = "index app_index login password_change password_change_done user_change_password"
ADMIN_MODEL_VIEWS = "changelist_view add_view change_view history_view delete_view"
# Files, the parts that HTMX swaps into a page, and steps that only redirect.
NO_PAGE = re.compile(r"\.\w+$|/preview$|/(live|draft)/$|^(healthz|metrics|sso/|sso/callback/)$")
# Faults that only a probe, or the pass over closed menus, can find.
PLANTED = """<link rel="stylesheet" href="planted.css">
<details><summary>More</summary><img src="/static/logo.svg"></details><p class="dim">Timetable</p>
<p class="wide">The reading room is open on weekdays from nine until five, and on Saturdays until noon.</p>"""
PLANTED_STYLES = ".dim { color: #333 } .wide { width: 900px }"
JARGON = re.compile(
    r"\b(mend(s|ed|ing)?|settle[sd]?|lift(s|ed)?|held|variants?|tenants?|(?<!Background/)artifacts?|persistent"
    r"|fingerprints?|ignore and retry|regenerat\w+|complete fix(es)?|blockOn|fe-support)\b",
    re.IGNORECASE,
)
# Names in JSON, YAML, the API and the database stay, and are set as code or shown on these pages.
SHOWS_STORED_NAMES = re.compile(r"/(admin|api)/")
WORDS_SHOWN = (
    "//text()[not(ancestor::code | ancestor::pre | ancestor::textarea | ancestor::script)]"
    " | //@aria-label | //@alt | //@title | //@placeholder | //@data-confirm | //@data-announce"
)
# The probes double a page's time. They go to the pages with the most parts of their own, and `--quick` to the rest.
PROBED = int(os.environ.get("PROBED_PAGES", "30"))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with installed_studio(tmp_path_factory.mktemp("own-audit")) as studio:
        del studio.environment["A11Y_STUDIO_LEASE_SECONDS"]
        yield studio


@pytest.fixture(scope="module")
def tour(demo):
    with outside_services(demo) as services:
        demo.serve("--demo")
        yield take_tour(demo, services)


@pytest.fixture(scope="module")
def chosen(tour):
    return fewest(tour.signed_in + tour.signed_out)


@pytest.fixture(scope="module")
def planted(tour):
    page = tour.signed_out[0]
    return Page(page.address, page.html.replace("</main>", f"{PLANTED}</main>"), "planted")


@pytest.fixture(scope="module")
def results(demo, tour, chosen, planted):
    folder = demo.folder / "answers"
    folder.mkdir()
    (folder / "planted.css").write_text(PLANTED_STYLES)
    cookies = [{"name": name, "value": it, "domain": "127.0.0.1", "path": "/"} for name, it in tour.cookies.items()]
    (demo.folder / "state.json").write_text(json.dumps({"cookies": cookies, "origins": []}))

    def address_of(number, page):
        if page.name:  # the command cannot ask for it, so it gets the studio's answer from a folder
            # With credentials, a sign-in form is audited only at an address that asks for one.
            is_sign_in = page in (planted, *tour.signed_out) or names_sign_in(page.name)
            name = f"{number}-sign-in.html" if is_sign_in else f"{number}.html"
            (folder / name).write_text(re.sub(r'((?:src|href)=")/', rf"\1{demo.url}/", page.html), "utf-8")
            return f"{copies}/{name}"
        # The cookies are not for this name of the same server.
        return page.address.replace("127.0.0.1", "localhost") if page in tour.signed_out else page.address

    def audit(words):
        options = ("--storage-state", "state.json", "--rate", "50", "--profile", "strict", "--format", "json")
        done = subprocess.run([*COMMAND, "audit", *words, *options], cwd=demo.folder, capture_output=True)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)["files"]

    # Two at once, since each spends much of its time waiting for the server.
    with serving(folder) as copies, ThreadPoolExecutor(2) as pool:
        pages = {address_of(number, page): page for number, page in enumerate([planted, *chosen])}
        probed, others = list(pages)[: PROBED + 1], list(pages)[PROBED + 1 :]
        reports = pool.map(audit, [probed, [*others, "--quick"]] if others else [probed[::2], probed[1::2]])
        return {pages[file["path"]]: file for file in chain(*reports)}


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def barriers_in(result):
    return [it for it in result["violations"] if it["severity"] != "low"]


def test_every_route_that_serves_a_page_is_audited(tour, chosen):
    """If this fails, link to the new page, or give it data in tests/support/tour.py."""
    routes = [it for table in TABLES.values() for it in table.ROUTES]  # another test keeps the tables complete
    asked = [it.path for it in routes if it.method == "GET" and it.least not in (TOKEN, ANY_TOKEN, PERSON)]
    views = {view_of(re.sub(r"\{\w+\}", "1", path)) for path in asked}
    due = {view for view in views - tour.no_pages if not NO_PAGE.search(view)}
    due |= {f"admin/{name}" for name in f"{ADMIN_VIEWS} {ADMIN_MODEL_VIEWS}".split()}

    assert sorted(due - {page.view for page in chosen}) == []


def jargon_on(page):
    return {" ".join(text.split()) for text in page.tree.xpath(WORDS_SHOWN) if JARGON.search(text)}


def test_no_page_uses_a_word_that_a_new_user_would_not_know(tour):
    pages = [it for it in tour.signed_in + tour.signed_out if not SHOWS_STORED_NAMES.search(it.address)]

    assert jargon_on(Page("", "<p>Lift the gate <code>tenant</code></p>")) == {"Lift the gate"}
    assert {text: str(page) for page in pages for text in jargon_on(page)} == {}


def test_every_page_is_checked_in_full(results, chosen):
    gaps = []
    for rank, page in enumerate(chosen):
        result = results[page]
        left_out = [it for it in result["notChecked"] if rank < PROBED or "--quick" not in it["reason"]]
        if result["status"] != "audited" or left_out:
            gaps.append(f"{page}: {result['status']}, {result['error']}, {left_out}")

    assert not gaps, "\n".join(gaps)


def test_no_page_has_a_critical_or_moderate_finding_and_nothing_is_suppressed(results, chosen):
    found = [
        f"{page}: {it['ruleId']} at {it['selector']}: {it['message']} {it.get('when') or ''}"
        for page in chosen
        for it in barriers_in(results[page]) + results[page]["suppressed"]
    ]

    assert not found, "\n".join(found)


def test_the_audit_sees_into_closed_menus_the_dark_scheme_and_narrow_screens(results, planted):
    assert {(it["ruleId"], it.get("when")) for it in barriers_in(results[planted])} == {
        ("image-alt", "when the details are open"),
        ("color-contrast", "when the dark scheme is on"),
        ("reflow", None),
    }
