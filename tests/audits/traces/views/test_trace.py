import pytest
from bs4 import BeautifulSoup

from audits.models import Run
from tests.support.results import file, finding, form
from tests.support.samples import CLEAN, NO_ALT

TRACE = "/projects/north/shop/traces/pr-1/"


def texts(response, selector):
    return [" ".join(element.text.split()) for element in BeautifulSoup(response.text, "html.parser").select(selector)]


def test_only_members_read_a_trace(audited, signed_in_as, client):
    audited({"a.html": NO_ALT}, trace_id="pr-1")
    pages = [
        "",
        "live/",
        "runs/1/",
        "runs/1/downloads/report.md",
        "runs/1/findings/1/",
        "runs/1/findings/1/picture.png",
    ]

    for reader, status in ((signed_in_as("viewer"), 200), (signed_in_as("outsider"), 404), (client, 302)):
        assert [reader.get(TRACE + page).status_code for page in pages] == [status] * len(pages)
    for listing in ("/", "/traces/"):
        assert "pr-1" in signed_in_as("viewer").get(listing).text
        assert "pr-1" not in signed_in_as("outsider").get(listing).text


def test_findings_are_grouped_filtered_and_paged(audited, signed_in_as):
    audited({"a.html": NO_ALT * 101, "b.html": '<button tabindex="2">Go</button>', "c.html": ""}, trace_id="pr-1")
    viewer = signed_in_as("viewer")

    assert texts(viewer.get(f"{TRACE}?page=2"), ".finding-row .place") == ["a.html:202", "b.html:1"]
    assert texts(viewer.get(f"{TRACE}?page=2&group=file"), ".group summary") == ["a.html 101", "b.html 1"]
    for query in ("severity=moderate", "q=B.HTML", "file=b.html&severity=nonsense"):
        assert texts(viewer.get(f"{TRACE}?{query}"), ".finding-row .place") == ["b.html:1"]
    assert texts(viewer.get(TRACE), "[aria-labelledby=problems] li") == ["Failed c.html The file is empty."]


def test_a_retry_is_a_new_run_and_leaves_the_old_one_as_it_was(audited, signed_in_as, work):
    audited({"a.html": NO_ALT}, trace_id="pr-1", commit="aaa111")
    before = Run.objects.values().get()
    assert signed_in_as("viewer").post(f"{TRACE}retry/").status_code == 403

    for _ in range(2):  # a double click
        signed_in_as("developer").post(f"{TRACE}retry/")

    second = work(Run.objects.exclude(number=1).get())
    assert (second.status, second.commit) == ("blocked", "aaa111")
    assert Run.objects.values().get(number=1) == before


def test_a_finding_shows_its_branch_and_its_line_in_any_encoding(audited, signed_in_as):
    source = "<p>Café</p>\r\n{% if cover %}\r\n  <img src='a.png'>\r\n{% endif %}\r\n"
    audited({"card.html": source.encode("utf-16")}, trace_id="pr-1")

    page = signed_in_as("viewer").get(f"{TRACE}runs/1/findings/1/")

    assert texts(page, ".finding-line mark") == ["<img src='a.png'>"]
    assert texts(page, ".source code")[0] == "<p>Café</p>"
    assert "It occurs when cover is true." in texts(page, ".explanation")[0]


def test_what_is_shared_suppressed_undecided_or_audited_in_part_is_shown(audited, signed_in_as):
    files = {
        "templates/logo.html": "{% load static %}<img src='logo.png'>",
        "templates/one.html": '{% include "logo.html" %}',
        "templates/two.html": '{% include "logo.html" %}',
        "old.html": "<!-- a11y-ignore image-alt: It goes next week -->\n<img src='old.png'>",
        "unsure.html": '<video src="tour.mp4" controls></video>',
        "Broken.cshtml": "<p>Hello</p>\n@if (Model.Open) {\n<p>Open</p>",
    }
    run = audited(files, trace_id="pr-1", branch="main")
    viewer = signed_in_as("viewer")

    def page_of(kind):
        return viewer.get(run.findings.get(kind=kind).get_absolute_url())

    assert texts(page_of("violation"), "[aria-labelledby=reaches] li") == ["templates/one.html", "templates/two.html"]
    assert texts(page_of("suppressed"), "p.notice:not([hidden])") == ["Suppressed: It goes next week"]
    assert "A program cannot decide" in page_of("review").text
    assert texts(viewer.get(f"{TRACE}?tab=suppressed"), ".finding-row .place") == ["old.html:2"]
    assert texts(viewer.get(TRACE), "[aria-labelledby=problems] li")[0].startswith("Partial Broken.cshtml")


def test_names_and_titles_stay_text(audited, signed_in_as):
    audited({"<blink>.html": NO_ALT}, trace_id="pr-1", title="<blink>", branch="<blink>")

    for address in ("/", "/traces/", TRACE, f"{TRACE}?tab=files", f"{TRACE}runs/1/findings/1/"):
        page = signed_in_as("viewer").get(address).text
        assert "&lt;blink&gt;" in page
        assert "<blink>" not in page


@pytest.mark.parametrize(
    ("query", "expected"),
    [("page=2", ["pr-1", "pr-0"]), ("q=BRANCH-26", ["pr-26"]), ("status=passed", []), ("project=south/shop", [])],
)
def test_the_trace_list_filters_and_pages(queue, signed_in_as, django_assert_max_num_queries, query, expected):
    for n in range(27):
        queue({"a.html": CLEAN}, trace_id=f"pr-{n}", branch=f"branch-{n}")
    viewer = signed_in_as("viewer")

    assert texts(viewer.get(f"/traces/?{query}"), ".row-title") == expected
    with django_assert_max_num_queries(6):
        viewer.get("/traces/")


def test_findings_that_one_colour_causes_are_listed_as_one_cause(judged, signed_in_as):
    causes = [("$quiet", "ink.scss:2")] * 3 + [("text-gray-400", "a.html:4"), ("text-gray-400", "a.html:5")]
    causes += [("--of-a-library", None)] * 4
    faint = [
        finding(rule_id="color-contrast", line=line, fingerprint=f"f{line}", cause=name, cause_at=place)
        for line, (name, place) in enumerate([*causes, ("--rare", "a.css:1"), (None, None)], start=1)
    ]
    run = judged(file(*faint), trace_id="pr-1")
    viewer = signed_in_as("viewer")

    assert texts(viewer.get(TRACE), "[aria-label='Shared causes'] p") == [
        "4 have one cause: --of-a-library",
        "3 have one cause: $quiet, at ink.scss:2",
        "2 have one cause: text-gray-400",
    ]
    assert texts(viewer.get(f"{TRACE}?cause=text-gray-400"), ".finding-row .place") == ["a.html:4", "a.html:5"]
    assert "ink.scss:2" in viewer.get(run.findings.get(line=1).get_absolute_url()).text


def test_a_question_names_its_cause_and_its_other_lines(judged, signed_in_as):
    asking = form("a.html", "close", "open", kind="needs_review", rule_id="button-name")
    for question in asking.needs_review:
        question.cause = "<Glyph>"
        question.message = "Check: this button has no name. It has a name only if <Glyph> renders one."
    page = signed_in_as("viewer").get(judged(asking).findings.get().get_absolute_url())

    said = " ".join(texts(page, ".explanation p"))
    assert "The same goes for 1 more, on line 2." in said
    assert "The answer depends on <Glyph>." in said


def test_another_persons_action_keeps_your_filters(judged, signed_in_as):
    address = judged(form("a.html", "x"), form("b.html", "y")).trace.get_absolute_url()
    here = {"HX-Current-URL": f"http://testserver{address}?q=b.html"}
    response = signed_in_as("viewer").get(f"{address}live/?shown=older", headers=here)
    assert [it.file.path for it in response.context["page"]] == ["b.html"]
    assert "HX-Replace-Url" not in response
    assert "send a new version" not in response.text, "a viewer may not"
