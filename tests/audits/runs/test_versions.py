import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audits.gate.ruling import ruling_of
from audits.models import Run
from audits.runs import submit
from audits.runs.placing import place_among
from studio.files.errors import UploadRefused
from tests.support.samples import CLEAN, NO_ALT, zipped

KNOWN = {"index.html", "pages/a.html", "pages/b.html", "blog/post.html", "css/site.css", "en/faq.html", "de/faq.html"}


def targets(run):
    return {it.path: it.is_carried_over for it in run.inputs.filter(is_target=True)}


@pytest.mark.parametrize(
    ("sent", "placed"),
    [
        ("pages/a.html", "pages/a.html"),
        ("a.html", "pages/a.html"),
        ("a.html site.css index.html", "pages/a.html css/site.css index.html"),
        ("fixed/a.html fixed/c.html", "pages/a.html pages/c.html"),
        ("v2/index.html v2/pages/a.html", "index.html pages/a.html"),
        ("downloads/v2/pages/a.html", "pages/a.html"),
        ("pages/new.html", "pages/new.html"),
        ("blog/index.html", "blog/index.html"),
        ("v2/new.html", "new.html"),
        ("v2/de/faq.html", "de/faq.html"),
    ],
)
def test_files_keep_their_paths_whatever_folder_they_come_in(sent, placed):
    assert place_among(sent.split(), KNOWN) == placed.split()


def test_a_first_version_loses_one_enclosing_folder_and_a_name_with_two_places_is_refused():
    assert place_among(["site/pages/a.html", "site/pages/b.html"], set()) == ["pages/a.html", "pages/b.html"]
    assert place_among(["pages/a.html", "css/a.css"], set()) == ["pages/a.html", "css/a.css"]
    with pytest.raises(UploadRefused, match=r"could be “de/faq\.html” or “en/faq\.html”"):
        place_among(["faq.html"], KNOWN)


def test_a_zip_of_one_fixed_file_leaves_the_rest_blocked_until_it_is_removed(
    audited, work, project, signed_in_as, api_for
):
    trace = audited({"site/pages/a.html": NO_ALT, "site/b.html": NO_ALT}, trace_id="site").trace
    developer = signed_in_as("developer")
    archive = SimpleUploadedFile("repaired.zip", zipped({"pages/a.html": CLEAN}))
    developer.post("/audits/new/", {"project": project.key, "trace": "site", "files": archive})
    second = work(trace.runs.get(number=2))
    assert (second.status, targets(second)) == ("blocked", {"pages/a.html": False, "b.html": True})
    assert "Carried over from the version before" in developer.get(trace.get_absolute_url()).text

    developer.post(f"{trace.get_absolute_url()}remove-files/", {"paths": ["b.html"], "reason": "The page is gone"})
    third = work(trace.runs.get(number=3))
    assert (third.allows_merge, list(targets(third))) == (True, ["pages/a.html"])
    assert trace.timeline.events.get(name="FilesRemoved").actor_name == "developer"
    assert "The page is gone" in api_for(project).get("/api/v1/trail").text


@pytest.mark.parametrize(
    ("files", "request_fields"),
    [
        ({".gitignore": "a.html", "b.html": CLEAN}, {}),
        ({"a.html": NO_ALT, "b.html": CLEAN}, {"paths": ["b.html"]}),
        ({"build/a.html": NO_ALT, "b.html": CLEAN}, {}),
        ({"b.html": CLEAN}, {"commit": "c1", "quick": True}),
    ],
)
def test_no_way_of_leaving_a_file_out_takes_it_from_the_gate(queue, files, request_fields):
    queue({"a.html": NO_ALT}, trace_id="site")
    run = queue(files, trace_id="site", **request_fields)
    assert (set(targets(run)), run.quick) == ({"a.html", "b.html"}, False)


def test_a_new_commit_says_which_files_there_are_and_the_same_commit_keeps_its_own(queue):
    queue({"a.html": NO_ALT}, trace_id="pr", commit="c1")
    assert set(targets(queue({"b.html": CLEAN}, trace_id="pr", commit="c2"))) == {"b.html"}
    assert set(targets(queue({"c.html": CLEAN}, trace_id="pr", commit="c1"))) == {"a.html", "c.html"}


def test_a_version_that_comes_meanwhile_is_built_on(queue, monkeypatch):
    queue({"a.html": CLEAN}, trace_id="site")
    prepare = submit.prepare

    def overtaken(*arguments):
        monkeypatch.undo()
        queue({"b.html": NO_ALT}, trace_id="site")
        return prepare(*arguments)

    monkeypatch.setattr(submit, "prepare", overtaken)
    assert set(targets(queue({"c.html": CLEAN}, trace_id="site"))) == {"a.html", "b.html", "c.html"}


def test_the_api_removes_folders_and_refuses_what_it_cannot(queue, project, api_for):
    queue({"a.html": CLEAN, "old/b.html": NO_ALT, "old/c.html": NO_ALT}, trace_id="site")
    queue({"a.html": CLEAN, "b.html": NO_ALT}, trace_id="pr", commit="c1")
    api = api_for(project)

    def remove(trace, path):
        body = {"paths": [path], "reason": "Retired"}
        return api.post(f"/api/v1/traces/{trace}/remove-files", body, content_type="application/json")

    assert remove("site", "old").json()["notices"][-1] == "Removed from this trace: old/b.html, old/c.html."
    assert [remove(*it).status_code for it in (("site", "old"), ("site", "a.html"), ("pr", "b.html"))] == [400] * 3
    assert Run.objects.count() == 3


def test_a_carried_template_keeps_the_name_that_its_sender_gave(project, api_for, work):
    for name in ("cart", "search"):
        body = {"traceId": "parts", "moduleId": name, "template": {"path": f"x/{name}-v1.html", "content": CLEAN}}
        api_for(project).post("/api/v1/audits", body, content_type="application/json")
    assert sorted(work(Run.objects.get(number=2)).files.values_list("module_id", flat=True)) == ["cart", "search"]


def test_an_upload_accounts_for_every_file(audited, signed_in_as):
    files = {
        "a.html": CLEAN,
        "Cart.astro": "<script>let n = 0</script><button>{n}</button>",
        "coverage/index.html": NO_ALT,
        "node_modules/x/index.html": NO_ALT,
        "old/b.html": NO_ALT,
        "a11y-studio.yml": "validationRules: {exclude: [old/]}",
    }
    run = audited(files, branch="main")

    assert (run.status, run.excluded) == ("incomplete", ["old/b.html"])
    page = signed_in_as("viewer").get(run.trace.get_absolute_url())
    assert list(page.context["ruling"].unread) == ["Cart.astro"]
    for words in ("coverage/", "node_modules/", "a11y-studio.yaml, line 1", run.coverage.split(".")[0]):
        assert words in page.text


FAINT = ".f{color:#ddd;background:#fff}"
PAGE = '<!doctype html><html lang="en"><title>Shop</title>{}<main><h1>Shop</h1>{}</main></html>'
LINK, TEXT = '<link rel="stylesheet" href="css/s.css">', '<p class="f">Opening hours</p>'


@pytest.mark.parametrize(
    ("used", "content", "page"),
    [
        ("css/s.css", FAINT, PAGE.format(LINK, TEXT)),
        ("app.js", "document.body.append(new Image(9, 9))", PAGE.format('<script defer src="app.js"></script>', "")),
        (
            "base.html",
            PAGE.format(f"<style>{FAINT}</style>", "{% block body %}{% endblock %}"),
            '{% extends "base.html" %}{% block body %}' + TEXT + "{% endblock %}",
        ),
    ],
    ids=["stylesheet", "script", "layout"],
)
def test_removing_what_a_page_still_uses_leaves_its_finding_blocking(audited, work, people, used, content, page):
    first = audited({"i.html": page, used: content}, trace_id="site", quick=True)
    second = work(submit.remove_files(people["developer"], first.trace, [used], "Not needed"))

    assert (first.status, second.status) == ("blocked", "blocked")
    kept = second.findings.get(severity="critical", kind="violation")
    assert (kept.fingerprint in ruling_of(first).blocking, used in kept.details.suggestion) == (True, True)


def test_a_finding_that_cannot_be_checked_stays_until_it_can(audited, work, people):
    files = {"i.html": PAGE.format(LINK, TEXT + '<img src="data:,">'), "css/s.css": FAINT}
    trace = audited(files, trace_id="site", quick=True).trace
    with_alt = audited({"i.html": PAGE.format(LINK, TEXT)}, trace_id="site", quick=True, remove=["css"])
    again = work(submit.retry(people["developer"], trace))

    for run in (with_alt, again):
        finding = run.findings.get(severity="critical", kind="violation")
        assert (run.status, finding.details.message.count("Not checked again")) == ("blocked", 1)
        assert finding.details.contrast_ratio
    assert audited({"css/s.css": ".f{color:#222}"}, trace_id="site", quick=True).allows_merge


def test_a_stylesheet_that_stops_compiling_leaves_its_finding_blocking(audited):
    first = audited({"i.html": PAGE.format(LINK, TEXT), "css/s.scss": FAINT}, trace_id="site", quick=True)
    broken = audited({"css/s.scss": FAINT + " .a { color: $missing }"}, trace_id="site", quick=True)

    assert (first.status, broken.status) == ("blocked", "blocked")
    assert "css/s.scss" in broken.findings.get(severity="critical", kind="violation").details.suggestion
    assert audited({"css/s.scss": ".f{color:#222}"}, trace_id="site", quick=True).allows_merge
