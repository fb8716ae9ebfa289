"""Uses the demo until every page has something to show, and collects the pages. A new page's data goes here."""

import re
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from django.template.loader import render_to_string

from audits.demo import SAMPLES
from tests.support import model, oidc
from tests.support.browser import PASSWORD
from tests.support.forges.github import FakeGitHub
from tests.support.receivers import Receiver
from tests.support.servers import wait_for
from tests.support.walking import Page, Person, view_of, walk

LIBRARY = "/projects/default/demo/"
SETTINGS = f"{LIBRARY}settings/"
JOIN = f"{LIBRARY}traces/demo-join/runs/1/"
CATALOGUE, CARD = f"{LIBRARY}traces/demo-catalogue/runs/1/", "templates/book_card.html"
EVENTS = f"{LIBRARY}traces/demo-events/runs/1/"
# The walk samples each kind of page as it meets it. These are the fullest of their kinds, or no link leads to them.
STARTS = [
    *(JOIN, f"{JOIN}findings/1/", f"{EVENTS}review/", f"{LIBRARY}library/", f"{SETTINGS}design-tokens/"),
    *("/projects/default/demo-council/insights/", "/projects/default/demo-ferries/traces/demo-seats/", "/"),
    *(f"{LIBRARY}comparisons/{number}/" for number in (3, 2, 1)),
    *(f"{JOIN}findings/selected/?action={it}&finding=1&finding=2" for it in ("assign", "override")),
    "/projects/default/demo-council/insights/findings/",
    "/projects/default/demo-council/traces/demo-council-5/",  # it has a file that could not be audited
    f"{EVENTS}variants/1/for/book.html",
    f"{CATALOGUE}rewrites/",
    f"{LIBRARY}comparisons/3/answers/",
    f"{LIBRARY}traces/demo-documents/?tab=files",
    "/projects/default/demo-ferries/releases/1/",
    f"{LIBRARY}pull-requests/",
    f"{SETTINGS}webhooks/",
    f"{SETTINGS}folders/",
    "/search/?q=join",
    "/?q=demo",
    "/rules/label/",
    "/admin/projects/user/add/",
    "/admin/password_change/",
    "/admin/password_change/done/",
]
EMAIL = "grace@library.example"
DEMO_SECONDS = 400


class Services(NamedTuple):
    receiver: Receiver
    forge: FakeGitHub
    model: model.Endpoint


class Tour(NamedTuple):
    signed_in: list[Page]
    signed_out: list[Page]
    no_pages: set[str]  # the views that gave a file
    cookies: dict[str, str]


@contextmanager
def outside_services(studio):
    """Stand-ins on loopback for what the studio talks to, so that the pages about them are there."""
    with ExitStack() as stack:
        receiver, provider = stack.enter_context(Receiver()), stack.enter_context(oidc.Provider())
        forge, endpoint = stack.enter_context(FakeGitHub()), stack.enter_context(model.serving())
        provider.claims = {"sub": "1", "email": EMAIL, "email_verified": True}
        studio.environment |= {
            "A11Y_STUDIO_URL": studio.url,
            "A11Y_STUDIO_ALLOWED_ORIGINS": studio.url,
            "A11Y_STUDIO_WEBHOOK_ORIGINS": receiver.url,
            "A11Y_STUDIO_GIT_ORIGINS": forge.origin,
            "A11Y_STUDIO_MODEL_URL": endpoint.url,
            "A11Y_STUDIO_MODEL_NAME": model.NAME,
            "A11Y_STUDIO_MODEL_KEY": model.KEY,
            "A11Y_STUDIO_OIDC_ISSUER": provider.issuer,
            "A11Y_STUDIO_OIDC_CLIENT_ID": oidc.CLIENT_ID,
            "A11Y_STUDIO_OIDC_CLIENT_SECRET": oidc.CLIENT_SECRET,
        }
        yield Services(receiver, forge, endpoint)


def take_tour(studio, services):
    with Person(studio.url) as admin, Person(studio.url) as grace, Person(studio.url) as nobody:
        answers = _set_up(admin, studio)
        _once_it_shows(admin, "/projects/default/demo-council/traces/demo-council-5/", "/criteria/")
        answers += [*_invite(admin, grace, nobody), *_connect(admin, services), *_work(admin, services.model)]
        pages, no_pages = walk(admin, _start_tagging(admin), *STARTS)
        signed_out, _ = walk(nobody, "/sign-in/", "/admin/login/", "/account/forgot/")
        answers += [*_refusals(admin, pages), *_refusals(nobody, signed_out), *_errors(admin, grace)]
        return Tour(pages + answers, signed_out, no_pages, dict(admin.cookies))


def _set_up(admin, studio):
    form = admin.open_once(studio.setup_link)
    admin.submit(form.address, username="admin", password1=PASSWORD, password2=PASSWORD)
    return [form]


def _once_it_shows(person, address, sign):
    def shown():
        time.sleep(0.5)  # asking more often would slow the work down
        response = person.get(address)
        return sign in response.text and Page(str(response.url), response.text)

    return wait_for(shown, DEMO_SECONDS)


def _invite(admin, grace, nobody):
    invited = admin.submit(f"{SETTINGS}members/", username="grace", email=EMAIL, role="viewer")
    form = grace.open_once(re.search(r"/invitations/[^<\s]+", invited.html)[0])
    grace.submit(form.address, new_password1=PASSWORD, new_password2=PASSWORD)
    connecting = nobody.open_once("/sso/")
    return [invited, form, connecting]


def _connect(admin, services):
    """Each answer shows a secret, once."""
    forge = services.forge
    repository = {"service": "github", "api_url": forge.api_url, "repository": forge.repository, "token": forge.token}
    answers = [
        admin.submit(f"{LIBRARY}pull-requests/connect/", **repository),
        admin.submit(f"{SETTINGS}webhooks/new/", name="Chat", url=f"{services.receiver.url}/hook"),
        admin.submit(f"{SETTINGS}tokens/", name="Pipeline"),
    ]
    admin.submit(f"{SETTINGS}webhooks/1/test/")
    return answers


def _work(admin, model):
    mended = (SAMPLES / "catalogue" / CARD).read_text("utf-8").replace('%}">\n  {% endif', '%}" alt="">\n  {% endif')
    model.says = lambda prompt: f"```\n{mended}```" if "book.title" in prompt else "One figure differs [E1]."
    rewrite = admin.submit(f"{CATALOGUE}rewrites/", path=CARD, instruction="Fix it.")
    admin.submit(f"{LIBRARY}comparisons/3/answers/", question="What differs?")
    admin.press(_once_it_shows(admin, f"{EVENTS}review/images/", "It is decoration"), "It is decoration")
    admin.press(_once_it_shows(admin, f"{EVENTS}review/files/", "Save to the library"), "Save to the library")
    _once_it_shows(admin, rewrite.address, "/accept/")
    return [admin.submit(f"{SETTINGS}policy/", text="validationRules: {gateOn: new}", preview="")]


def _start_tagging(admin):
    files = _once_it_shows(admin, f"{LIBRARY}traces/demo-documents/?tab=files", "summer-reading.pdf")
    [document, *_] = files.tree.xpath("//a[contains(., 'summer-reading.pdf')][contains(@href, '/documents/')]/@href")
    admin.submit(f"{document}tags/start/")
    return _once_it_shows(admin, f"{document}tags/", "Reading order").address


def _refusals(person, pages):
    forms = {view_of(address): address for page in reversed(pages) for address in page.demanding_forms}
    return list(filter(None, map(person.submit, forms.values())))


def _errors(admin, viewer):
    answers = {
        400: admin.get("/", headers={"Host": "unknown.invalid"}),
        403: viewer.get(f"{LIBRARY}comparisons/new/"),
        404: admin.get(f"{LIBRARY}traces/none/"),
        "403, for an old form": admin.post("/projects/new/"),
    }
    assert [it.status_code for it in answers.values()] == [400, 403, 404, 403]
    pages = {name: it.text for name, it in answers.items()} | {500: render_to_string("500.html")}
    return [Page("", html, f"error {name}") for name, html in pages.items()]
