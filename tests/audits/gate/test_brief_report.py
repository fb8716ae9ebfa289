from audits.gate.brief_report import brief_report
from audits.gate.ruling import ruling_in
from audits.shared.lookup import report_of
from tests.support.overrides import ask
from tests.support.results import form


def test_the_brief_report_gives_the_same_ruling_as_the_whole_one(judged, people):
    files = [
        form("a.html", "one", "two"),
        form("b.html", "three", kind="needs_review"),
        form("c.html", "four", kind="suppressed"),
        form("d.astro", status="failed", error="Astro is not read."),
    ]
    ask(people["admin"], judged(form("a.html", "one"), trace_id="pr"))
    run = judged(*files, trace_id="pr")
    ruling = ruling_in(brief_report(run))
    assert ruling == ruling_in(report_of(run))
    assert ruling.blocking and ruling.overrides and ruling.unread
