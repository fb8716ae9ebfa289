import io
import json

import pikepdf
import pytest
from django.core import serializers

from audits.engine.findings import Audit, FileResult
from audits.engine.sites.request import SiteRequest
from audits.live_sites.running import make_storable
from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.reviewing.start import start_review
from audits.runs.execute import execute
from audits.runs.submit import retry
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.jobs.perform import attempt

FORM = "/audits/new/site/"
TOKEN, COOKIE, TYPED = "token-0f9a77", "cookie-51c2d8", "typed-9be301"


def page(body):
    return f'<!doctype html><html lang="en"><title>Orders</title><main><h1>Orders</h1>{body}</main></html>'


@pytest.fixture
def allowed(site, settings):
    settings.ALLOWED_ORIGINS = [site.url]
    return site


@pytest.fixture
def send(signed_in_as, project):
    def post(urls, role="developer", **fields):
        usual = {"project": project.key, "urls": urls, "viewports": "desktop", "max_pages": 5, "rate": 50}
        return signed_in_as(role).post(FORM, usual | fields)

    return post


@pytest.fixture
def ask(api_for, project):
    def post(site, **options):
        return api_for(project).post("/api/v1/runs", {"options": json.dumps({"site": site, "quick": True} | options)})

    return post


def test_credentials_reach_the_site_and_nothing_else_and_serve_a_retry(allowed, send, work, signed_in_as, people):
    def account(request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}" or COOKIE not in request.headers.get("Cookie", ""):
            return 401, {}, "Who?"
        return page(f'<label>Code <input id="code"></label><img src="/me.png?token={TOKEN}"><p>{COOKIE}</p>')

    allowed.routes["/"] = account
    state = {"cookies": [{"name": "session", "value": COOKIE, "url": allowed.url}]}
    steps = f'- fill: "#code"\n  value: {TYPED}'
    send(allowed.url, headers=f"Authorization: Bearer {TOKEN}", storage_state=json.dumps(state), steps=steps)
    run, client = work(Run.objects.get()), signed_in_as("developer")

    file, finding = run.files.get(), run.findings.get(rule_id="image-alt")
    assert (run.status, file.path, file.ui_type, file.source) == ("blocked", f"{allowed.url}/", "url", None)
    assert "<mark>&lt;img src=&quot;/me.png?token=•" in client.get(finding.get_absolute_url()).text
    kept = serializers.serialize(
        "json", [run, run.site, *run.findings.all(), *run.trace.timeline.events.all()]
    ).encode()
    kept += b"".join(blob.read() for blob in Blob.objects.all()) + client.get(file.view.get_absolute_url()).content
    assert [secret for secret in (TOKEN, COOKIE, TYPED) if secret.encode() in kept] == []

    assert "Propose fixes" not in client.get(run.get_absolute_url()).text
    assert client.get(f"{run.get_absolute_url()}release/").status_code == 404
    with pytest.raises(Refused, match="needs the source"):
        start_review(people["developer"], run)
    assert work(retry(people["developer"], run.trace)).files.get().status == "audited"


def test_a_crawl_reaches_no_other_origin_by_redirect_or_subresource(allowed, other_site, ask, work):
    allowed.routes["/"] = page(f'<a href="/away">Our partner</a><img alt="Logo" src="{other_site.url}/logo.png">')
    allowed.routes["/away"] = (302, {"location": other_site.url}, "")
    assert ask({"urls": [allowed.url], "crawl": True, "rate": 50}).status_code == 202
    run = work(Run.objects.get())

    assert (run.status, run.files_done, run.files_total) == ("incomplete", 2, 2)
    assert "not among the origins" in run.files.get(path=f"{allowed.url}/away").error
    assert other_site.requests == []


def test_a_crawls_document_has_its_pages_and_a_crawl_cut_short_warns(allowed, ask, work, signed_in_as):
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save(untagged := io.BytesIO())
    allowed.routes["/"] = page('<p><a href="/fares.pdf">Fares</a></p><p><a href="/times">Times</a></p>')
    allowed.routes["/fares.pdf"] = (200, {"content-type": "application/pdf"}, untagged.getvalue())
    ask({"urls": [allowed.url], "crawl": True, "rate": 50, "maxPages": 2})
    run, client = work(Run.objects.get()), signed_in_as("developer")

    document = run.files.get(ui_type="pdf")
    assert "the crawl was cut short" in client.get(run.get_absolute_url()).text
    assert client.get(f"{run.get_absolute_url()}documents/{document.pk}/").status_code == 200
    assert {client.get(it.get_absolute_url()).status_code for it in document.findings.all()} == {200}


def test_an_origin_that_is_no_longer_allowed_is_not_reached(allowed, ask, work, settings):
    ask({"urls": [allowed.url]})
    settings.ALLOWED_ORIGINS = []

    assert work(Run.objects.get()).status == "incomplete"
    assert allowed.requests == []


def test_a_new_secret_key_fails_the_run_with_its_cause(allowed, ask, settings):
    ask({"urls": [allowed.url]})
    settings.SECRET_KEY = "another key"

    attempt(Lease.claim(Run, Run.objects.get().pk), execute)

    assert "another secret key" in Run.objects.get().error


def test_no_site_is_allowed_by_default(site, ask, signed_in_as):
    assert "may not reach any site yet" in signed_in_as("developer").get(FORM).text
    assert "A11Y_STUDIO_ALLOWED_ORIGINS" in ask({"urls": [site.url]}).text
    assert not Run.objects.exists()


def test_the_api_refuses_what_a_sender_may_not_ask(allowed, other_site, ask):
    for response, words in [
        (ask({"urls": [other_site.url]}), "not among the origins"),
        (ask({"urls": [allowed.url], "allowedOrigins": [other_site.url]}), "operator"),
        (ask({"urls": [allowed.url], "viewports": []}), "desktop, mobile or both"),
        (ask({"urls": [allowed.url]}, mode="implementer"), "no files"),
        (ask(None), "either an archive or a site"),
    ]:
        assert (response.status_code, words in response.text) == (400, True), response.text
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"headers": TOKEN}, "Name: value"),
        ({"headers": f"X Key: {TOKEN}"}, "Header 1"),
        ({"headers": f"Host: {TOKEN}"}, "cannot be set"),
        ({"storage_state": f"{{{TOKEN}"}, "not a JSON object"),
        ({"storage_state": f'{{"cookies": "{TOKEN}"}}'}, "not as Playwright saves it"),
        ({"steps": f"- fill: #user\n  value: {TOKEN}"}, "in quotes"),
        ({"steps": f"- fill: [{TOKEN}"}, "in quotes"),
        ({"headers": f"X-Key: {TOKEN}", "role": "viewer"}, "project"),
    ],
)
def test_a_mistake_is_named_without_repeating_the_credential(allowed, send, fields, words):
    text = send(allowed.url, **fields).text

    assert words in text
    assert TOKEN not in text
    assert not Run.objects.exists()


def test_long_addresses_are_shortened_and_stay_apart(site):
    urls = [f"{site.url}/{'a' * 900}{end}" for end in "12"]
    audit = Audit(files=[FileResult(path=url, module_id=url, ui_type="url") for url in urls])
    make_storable(audit, SiteRequest(urls=urls))

    assert [len(path) for path in {file.path for file in audit.files}] == [800, 800]


def test_a_sitemap_without_pages_is_no_pass(allowed, ask, work):
    empty = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>'
    allowed.routes["/sitemap.xml"] = (200, {"content-type": "application/xml"}, empty)
    ask({"urls": [f"{allowed.url}/sitemap.xml"]})

    assert work(Run.objects.get()).status == "incomplete"


def test_a_page_that_blocked_stops_the_trace_until_it_is_visited_again_or_removed(
    allowed, ask, work, signed_in_as, api_for, project
):
    allowed.routes |= {"/": page(""), "/bad": page('<img src="data:,">'), "/fine": page("")}
    home, bad, fine = (f"{allowed.url}/{name}" for name in ("", "bad", "fine"))

    def sent(*urls, **options):
        assert ask({"urls": urls, "rate": 50}, traceId="site", **options).status_code == 202
        return work(Run.objects.latest("pk"))

    assert sent(home, bad, fine).status == "blocked"
    for run in (sent(home), sent(home, commit="c2")):
        assert (run.status, dict(run.files.values_list("path", "status"))) == (
            "incomplete",
            {home: "audited", bad: "failed"},
        )
    for names, words in (([fine], "no such page"), ([bad, home], "no URL")):
        body = {"paths": names, "reason": "Retired"}
        assert words in api_for(project).post("/api/v1/traces/site/remove-files", body, "application/json").text

    developer, url = signed_in_as("developer"), f"{run.trace.get_absolute_url()}remove-files/"
    assert url in developer.get(run.trace.get_absolute_url()).text
    developer.post(url, {"paths": [bad], "reason": "The page is gone"})
    last = work(Run.objects.get(number=4))
    assert (last.allows_merge, last.removed, last.files.get().path) == (True, [bad], home)
    assert last.trace.timeline.events.get(name="FilesRemoved").actor_name == "developer"
    assert "The page is gone" in api_for(project).get("/api/v1/trail").text
