"""A live page counts only if it has loaded, and is the page that was asked for."""

import threading

import pytest

from audits.engine.options import AuditOptions
from audits.engine.sites.request import SiteRequest, Step
from tests.support.markup import page

USER = '<label>Email <input type="email" autocomplete="username"></label>'
PASSWORD = '<label>Your {0} password <input id="p" type="password" autocomplete="{0}-password"></label>'.format
SIGN_IN = f'<form method="post">{USER}{PASSWORD("current")}<button>Weiter</button></form>'
SIGNED_OUT = "It shows a sign-in form although credentials were given. Renew them, or audit this page without them."
TEXT = "<p>The ferry leaves the north pier every hour from six in the morning until ten at night.</p>"
FILL = "<script>fetch('/{}').then(it => it.text()).then(it => (spot.outerHTML = it))</script>".format


@pytest.fixture
def outcomes(auditor, site):
    def outcomes(*paths, **request):
        request = SiteRequest(urls=[site.url + path for path in paths], rate=50, **request)
        files = auditor.audit_site(request, AuditOptions(quick=True)).files
        return [it.error or [found.rule_id for found in it.violations if found.severity != "low"] for it in files]

    return outcomes


def test_a_sign_in_form_fails_only_where_credentials_should_have_led_past_it(site, outcomes):
    site.routes = {
        "/tickets": page(SIGN_IN),
        "/login": page(SIGN_IN),
        "/password": page(f"<form>{PASSWORD('current')}{PASSWORD('new')}<button>Go</button></form>"),
        "/email": page(f"<form>{USER}{PASSWORD('current')}<button>Change email</button></form>"),
        "/join": page(f"<form>{USER}{PASSWORD('new')}<button>Go</button></form>"),
    }
    steps = [Step(fill="#p", value="stale"), Step(click="button")]

    assert outcomes(*site.routes, headers={"Cookie": "s=old"}) == [SIGNED_OUT, [], [], [], []]
    assert outcomes("/tickets", headers={"Accept-Language": "de"}) == [[]]
    assert outcomes("/login", steps=steps) == [SIGNED_OUT]


def test_a_page_is_waited_for_and_fails_if_it_stays_loading(site, outcomes):
    site.routes = {
        "/chain": page(
            f'<p id="spot">Loading…</p><script>setTimeout(() => fetch("/times"), 800)</script>{FILL("times")}'
        ),
        "/times": "<input>",
        "/moves": page("<script>setTimeout(() => (location = '/chain'), 2000)</script>"),
        "/stuck": page('<div aria-busy="true">One moment</div>'),
        "/widget": page(f'{TEXT}<div role="progressbar" aria-label="Live departures">…</div>'),
    }
    stuck = "The page was still loading, or is blank. If it only needs longer, add a `wait` step."

    assert outcomes("/chain", "/moves", "/stuck", "/widget") == [["label"], ["label"], stuck, []]


def test_an_open_request_fails_a_page_only_if_it_shows_that_it_is_waiting(site, outcomes, monkeypatch):
    monkeypatch.setattr("audits.engine.browser.settling.REQUEST_SECONDS", 0.3)
    monkeypatch.setattr("audits.engine.browser.settling.REQUEST_SECONDS_WHILE_LOADING", 0.6)
    ended = threading.Event()
    site.routes = {
        "/waits": page(f'{TEXT}<p id="spot" aria-busy="true">Departures</p>{FILL("never")}'),
        "/listens": page(f'{TEXT}<p id="spot"></p>{FILL("never")}'),
        "/never": lambda _request: str(ended.wait()),
    }

    found = outcomes("/waits", "/listens")
    ended.set()

    assert found == [f"The page was still loading: {site.url}/never did not answer in time.", []]
    assert [it.path for it in site.requests].count("/waits") == 2
