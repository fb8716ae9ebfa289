import gzip
import io
import socket

import pikepdf
import pytest

from audits.engine.options import AuditOptions
from audits.engine.sites.request import SiteRequest, Step, origin_of

SIGN_IN = (
    '<form method="post"><label>Password <input id="p" type="password" name="p"></label><button>Go</button></form>'
)


def page(main, header="", head=""):
    opening = f'<!doctype html><html lang="en"><title>Ferries</title>{head}<header>{header}</header>'
    return f"{opening}\n<main><h1>Ferries</h1>{main}</main>"


def moved(to, **headers):
    return 302, {"location": to, **headers}, ""


def faults(result):
    return [(it.rule_id, it.line) for it in result.violations if it.severity != "low"]


@pytest.fixture
def visit(auditor, site):
    def visit(*paths, **request):
        request = SiteRequest(urls=[site.url + path for path in paths], rate=50, **request)
        return {it.path.removeprefix(site.url): it for it in auditor.audit_site(request, AuditOptions()).files}

    return visit


def test_a_page_is_audited_with_its_styles_frames_and_shadow_roots_at_each_size(site, visit):
    shadow = "<div id=h></div><script>h.attachShadow({mode: 'open'}).innerHTML = '<button></button>'</script>"
    body = f'<p>Færge</p>\n<iframe title="Map" src="map"></iframe>\n{shadow}'
    site.routes = {
        "/old": moved("/new/"),
        "/new/": (
            200,
            {"content-type": "text/html; charset=cp1252"},
            page(body, head='<link rel="stylesheet" href="s.css">').encode("cp1252"),
        ),
        "/new/s.css": (200, {"content-type": "text/css"}, "@media (width < 500px) { p { color: #bbb } }"),
        "/new/map": '<img src="map.png">',
    }

    results = visit("/old", viewports=("desktop", "mobile"))

    assert faults(results["/old"]) == [("image-alt", 3), ("button-name", 4)]
    assert faults(results["/old (mobile)"]) == [("color-contrast", 2), ("image-alt", 3), ("button-name", 4)]
    assert "Færge" in results["/old (mobile)"].violations[0].excerpt.text
    assert results["/old"].not_checked == []


def test_a_crawl_keeps_to_its_site_and_limits_and_reports_a_shared_header_once(site, other_site, visit):
    links = ["/a", "/a#top", "/logout", "/3/deleteItem", "/private", "/file", other_site.url, "/b", "/c"]
    header = '<img src="logo.png">'
    site.routes = {path: page("<p>Fares</p>", header) for path in ("/a", "/b", "/c", "/private")} | {
        "/": page("".join(f'<p><a href="{it}">Deck {n}</a></p>' for n, it in enumerate(links)), header),
        "/file": (200, {"content-type": "application/zip"}, "PK"),
        "/robots.txt": "User-agent: *\nDisallow: /private",
    }

    results = visit("/", crawl=True, max_pages=3)

    assert {path: faults(it) for path, it in results.items()} == {"/": [("image-alt", 1)], "/a": [], "/b": []}
    assert results["/"].violations[0].reaches == [site.url + path for path in results]
    assert "1 more addresses" in results["/"].not_checked[-1].reason
    assert (
        not {"/logout", "/3/deleteItem", "/private", "/c"} & {it.path for it in site.requests}
        and not other_site.requests
    )


def test_pages_share_the_assets_that_may_be_kept_and_nothing_else(site, visit):
    head = '<link rel="stylesheet" href="/s.css"><script src="/fresh.js"></script>'
    marks = "if (window.name || sessionStorage.seen) document.write('<img>'); window.name = sessionStorage.seen = 'yes'"
    site.routes = dict.fromkeys(("/a", "/b"), page("<p>Fares</p>", head=head)) | {
        "/s.css": (200, {"content-type": "text/css"}, "p { color: #bbb }"),
        "/fresh.js": (200, {"content-type": "text/javascript", "cache-control": "no-store"}, marks),
    }

    results = visit("/a", "/b")

    assert [faults(it) for it in results.values()] == [[("color-contrast", 2)]] * 2
    asked = [it.path for it in site.requests]
    assert (asked.count("/s.css"), asked.count("/fresh.js")) == (1, 2)


def test_a_page_that_asks_to_be_isolated_is(site, visit):
    body = page("<script>if (crossOriginIsolated) document.write('<img>')</script>")
    opener = {"content-type": "text/html", "cross-origin-opener-policy": "same-origin"}
    isolated = opener | {"cross-origin-embedder-policy": "require-corp"}
    site.routes = {"/a": (200, opener, body), "/b": (200, isolated, body)}

    assert [faults(it) for it in visit("/a", "/b").values()] == [[], [("image-alt", 2)]]


def test_an_error_or_a_sign_in_page_in_a_sitemap_is_a_failure(site, visit):
    paths = ["/fine", "/gone", "/broken", "/catalog-online", "/app", "/loop"]
    entries = "".join(f"<url><loc> {site.url}{path} </loc></url>" for path in paths)
    site.routes = {
        "/sitemap.xml": (
            200,
            {"content-type": "text/xml"},
            f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>',
        ),
        "/fine": page(""),
        "/broken": (500, {}, page("")),
        "/catalog-online": moved("/door?next=/members"),
        "/app": page("<script>location = '/door'</script>"),
        "/door": page(SIGN_IN),
        "/loop": moved("/loop"),
    }

    errors = {path: it.error for path, it in visit("/sitemap.xml").items()}

    signed_out = f"It led to a sign-in page, {site.url}/door. Give credentials that are valid."
    assert errors == {
        "/fine": None,
        "/gone": "The server answered HTTP 404.",
        "/broken": "The server answered HTTP 500.",
        "/catalog-online": signed_out,
        "/app": signed_out,
        "/loop": "It redirects more than 10 times.",
    }


def test_a_server_that_never_answers_is_a_failure(auditor, monkeypatch):
    monkeypatch.setattr("audits.engine.sites.fetcher.TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        request = SiteRequest(
            urls=[f"http://127.0.0.1:{silent.getsockname()[1]}/"], headers={"Authorization": "secret"}
        )

        [result] = auditor.audit_site(request, AuditOptions()).files

    assert (result.status, "did not answer: Timeout" in result.error, "secret" in result.error) == (
        "failed",
        True,
        False,
    )


def test_steps_can_sign_in_and_a_storage_state_can_stand_in_for_them(site, visit):
    site.routes = {
        "/": lambda it: page("<input>") if it.headers["cookie"] == "s=1" else moved("/door"),
        "/door": lambda it: moved("/", **{"set-cookie": "s=1"}) if it.body == "p=open" else page(SIGN_IN),
    }
    cookie = {"name": "s", "value": "1", "domain": "127.0.0.1", "path": "/"}

    by_steps = visit(
        "/",
        steps=[Step(fill="#p", value="open"), Step(click="button"), Step(wait="input:not(#p)")],
        viewports=("desktop", "mobile"),
    )
    by_state = visit("/", storage_state={"cookies": [cookie], "origins": []})

    assert faults(by_steps["/"]) == faults(by_steps["/ (mobile)"]) == faults(by_state["/"]) == [("label", 2)]


def test_headers_stay_with_their_origin_and_only_allowed_origins_are_reached(site, other_site, visit):
    elsewhere = f'<script src="{other_site.url}/a.js"></script><img alt="" src="/away">'
    site.routes = {"/": page(elsewhere), "/away": moved(other_site.url + "/b")}

    visit("/", headers={"X-Key": "secret"})
    assert {it.headers["x-key"] for it in site.requests} == {"secret"}
    assert {(it.path, it.headers["x-key"]) for it in other_site.requests} == {("/a.js", None), ("/b", None)}

    other_site.requests.clear()
    results = visit("/", "/away", allowed_origins=[site.url])
    assert other_site.requests == []
    assert results["/away"].error == f"{other_site.url} is not among the origins that this studio may reach."
    assert [it.reason for it in results["/"].not_checked] == [f"{other_site.url}/a.js could not be fetched"]


def test_another_sites_frame_cannot_ask_the_site_for_anything(site, other_site, visit):
    site.routes = {"/": page(f'<iframe title="Advert" src="{other_site.url}/ad"></iframe>'), "/mine": page("")}
    other_site.routes = {
        "/ad": f"<script>fetch('{site.url}/mine'); fetch('/back')</script>",
        "/back": moved(f"{site.url}/mine"),
    }

    visit("/", headers={"X-Key": "secret"})

    assert "/back" in [it.path for it in other_site.requests]
    assert "/mine" not in [it.path for it in site.requests]


def test_probes_send_no_form_and_follow_no_link(site, visit):
    act = "fetch('/sent', {method: 'POST'}); location = '/followed'"
    site.routes = {
        "/": page(f'<button aria-haspopup="dialog" onclick="{act}; fetch(\'/pressed\')">Book</button><script></script>')
    }

    assert visit("/")["/"].status == "audited"
    assert [it.path for it in site.requests if "favicon" not in it.path] == ["/", "/pressed"]


def test_what_a_probe_set_off_sends_nothing_while_the_next_page_loads(site, visit):
    send = "fetch('/sent', {method: 'POST', keepalive: true})"
    act = f"onpagehide = () => {send}; setInterval(() => {send}, 50); fetch('/pressed')"
    site.routes = {"/": page(f'<button aria-haspopup="dialog" onclick="{act}">Book</button><script></script>')}
    site.routes["/next"] = page("")

    assert [it.status for it in visit("/", "/next").values()] == ["audited"] * 2
    assert [it.path for it in site.requests if "favicon" not in it.path] == ["/", "/pressed", "/next"]


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://Shop.Example:443/a", "https://shop.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("http://shop.example\\@other.example/", None),
        ("http://user:pass@shop.example/", None),
        ("http://shop.example:port/", None),
        ("file:///a.html", None),
    ],
)
def test_an_origin_has_one_spelling(url, origin):
    assert origin_of(url) == origin


def test_documents_are_audited_once_whether_a_gzipped_sitemap_or_a_link_leads_to_them(site, visit):
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save(untagged := io.BytesIO())
    listed = "".join(f"<url><loc>{site.url}{it}</loc></url>" for it in ("/", "/fares?year=2027"))
    site.routes = {
        "/map.xml.gz": (
            200,
            {"content-type": "application/gzip"},
            gzip.compress(f"<urlset>{listed}</urlset>".encode()),
        ),
        "/": page('<a href="times.pdf" download>Times</a> <a href="torn.docx">Rules</a>'),
        "/fares": (200, {"content-type": "application/pdf"}, untagged.getvalue()),
        "/times.pdf": (200, {"content-type": "application/octet-stream"}, untagged.getvalue()),
        "/torn.docx": (200, {"content-type": "application/octet-stream"}, b"PK"),
    }

    results = visit("/map.xml.gz", crawl=True, viewports=("desktop", "mobile"))

    assert {path: (it.ui_type, it.status) for path, it in results.items() if it.ui_type != "url"} == {
        "/fares?year=2027": ("pdf", "audited"),
        "/times.pdf": ("pdf", "audited"),
        "/torn.docx": ("docx", "failed"),
    }
    fares, times = ({it.fingerprint for it in results[path].violations} for path in ("/fares?year=2027", "/times.pdf"))
    assert fares
    assert fares.isdisjoint(times)


def test_a_gzipped_sitemap_that_is_cut_off_says_so(site, visit):
    site.routes = {"/map.xml.gz": (200, {"content-type": "application/gzip"}, gzip.compress(b"<urlset/>" * 99)[:20])}

    assert visit("/map.xml.gz")["/map.xml.gz"].error == "It is a gzip file that is damaged or cut off."


def test_a_stylesheet_from_another_origin_counts_as_read(site, other_site, visit):
    other_site.routes = {"/s.css": (200, {"content-type": "text/css"}, "p { color: #ccc }")}
    site.routes = {"/": page("<p>Fares</p>", head=f'<link rel="stylesheet" href="{other_site.url}/s.css">')}

    result = visit("/")["/"]

    assert (faults(result), result.not_checked) == ([("color-contrast", 2)], [])
