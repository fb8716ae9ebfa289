import pytest

from audits.insights.models import FileState, Rollup, TrendPoint
from audits.insights.writing.states import RECENT_POINTS
from tests.audits.analysis.insights.made import document, fault, markup

LABEL, ALT, LIST = fault("label"), fault("image-alt"), fault("list")


def counts(answer):
    return {it["ruleId"]: it["findings"] for it in answer["patterns"]}


def test_a_file_counts_once_however_often_it_was_audited(ran, insights):
    for _ in range(3):
        ran(markup("a.html", LABEL), markup("b.html", LABEL, LIST))
    answer = insights()
    assert counts(answer) == {"label": 2, "list": 1}
    assert answer["findings"] == {"critical": 2, "moderate": 1, "low": None}
    assert FileState.objects.count() == 2


def test_a_run_of_changed_files_leaves_the_others_and_a_full_one_drops_what_went(ran, insights):
    ran(markup("a.html", LABEL), markup("b.html", ALT))
    ran(markup("a.html"), paths=["a.html"])
    assert (counts(insights()), insights()["overallScore"]["score"]) == ({"image-alt": 1}, 95)
    ran(markup("a.html"))
    assert insights()["insights"]["coverage"]["summary"] == "Analysed 1 of 1 file"


def test_the_verdict_says_when_it_counts_only_some_files(ran, visit):
    def verdict():
        return " ".join(visit("/projects/north/shop/insights/").select_one("#verdict").text.split())

    ran(markup("a.html", LABEL), markup("b.html", ALT))
    assert verdict().startswith("Blocked 2 critical findings.")
    ran(markup("a.html", LABEL), paths=["a.html"])
    assert verdict().startswith("Blocked 1 critical finding in the files that were audited last.")


def test_a_side_branch_stays_out_of_the_projects_figures(ran, insights):
    ran(markup("a.html", ALT), branch="draft")
    assert insights()["branch"] == "draft"
    ran(markup("a.html", LABEL))
    ran(markup("a.html", ALT, ALT), branch="draft")
    assert (counts(insights()), counts(insights(branch="draft"))) == ({"label": 1}, {"image-alt": 2})


def test_a_slow_older_run_does_not_rewind_it(ran, insights):
    ran(markup("a.html"))
    ran(markup("a.html", LABEL), weeks_ago=1)
    assert (counts(insights()), len(insights()["trend"])) == ({}, 1)


def test_each_environment_keeps_its_own_state(ran, insights):
    ran(markup("a.html", LABEL), environment="production")
    ran(markup("a.html", ALT), environment="staging")
    assert counts(insights(environment="production")) == {"label": 1}
    assert counts(insights(environment="staging")) == counts(insights()) == {"image-alt": 1}


def test_format_severity_and_time_narrow_it(ran, insights):
    ran(markup("old.html", ALT), document("a.docx", fault("DOCX-E004")), weeks_ago=6)
    ran(markup("new.html", LABEL, LIST), paths=["new.html"])
    assert counts(insights(format="docx")) == {"DOCX-E004": 1}
    assert counts(insights(weeks=4)) == {"label": 1, "list": 1}
    assert counts(insights(severity="moderate")) == {"list": 1}
    assert insights(severity="moderate")["overallScore"] == insights()["overallScore"]


def test_three_scans_tell_regressed_from_new(ran, insights):
    def progress():
        delta = insights()["remediationDelta"]
        return [delta[name] for name in ("fixed", "new", "persistent", "regressed", "percentReduction")]

    ran(markup("a.html", LABEL, LIST), weeks_ago=2)
    ran(markup("a.html", LIST), weeks_ago=1)
    assert progress() == [1, 0, 1, 0, 50]
    ran(markup("a.html", LABEL, LIST, ALT))
    assert progress() == [0, 1, 1, 1, -200]
    assert [it["overallScore"]["score"] for it in insights()["trend"]] == [87, 97, 77]


def test_the_trend_keeps_each_weeks_close_and_the_latest_audits(ran, insights):
    ran(markup("a.html", LABEL, ALT), weeks_ago=1)
    ran(markup("a.html", LABEL), weeks_ago=1)
    for _ in range(RECENT_POINTS + 1):
        ran(markup("a.html"))
    assert [it["overallScore"]["score"] for it in insights()["trend"]] == [90] + [100] * RECENT_POINTS
    assert (TrendPoint.objects.count(), FileState.objects.count()) == (RECENT_POINTS + 1, 2)


def test_a_summary_that_is_missing_or_of_another_version_is_worked_out_again(ran, insights):
    ran(markup("a.html", LABEL))
    for stored in (None, b"\x81\xa1a\x01"):
        Rollup.objects.update(summary=stored)
        assert counts(insights()) == {"label": 1}


def test_settings_and_usage_come_with_the_files(ran, insights):
    beside = {"a11y-studio.yaml": "insights: {systemicFiles: 1}", "ComponentUsageStats.json": '{"b": 900, "a": 1}'}
    ran(markup("a.html", LABEL, fault("label", confidence="low")), markup("b.html", ALT), beside=beside)
    ran(markup("b.html", ALT), paths=["b.html"])
    answer = insights()
    assert {it["classification"] for it in answer["patterns"]} == {"systemic"}
    assert [it["views"] for it in answer["insights"]["fixFirst"]["changes"]] == [900, 1]


def test_start_and_end_are_on_the_timeline_with_the_coverage(ran):
    run = ran(markup("a.html", LABEL), markup("b.html", status="failed", error="Not text."))
    events = run.trace.timeline.events.filter(name__startswith="Analysis")
    assert [(it.name, it.message) for it in events] == [
        ("AnalysisStarted", "Began to analyse the findings of 2 files."),
        ("AnalysisCompleted", "Analysed 1 of 2 files, and found 1 pattern. Not analysed: b.html."),
    ]


def test_the_api_knows_only_the_tokens_project_and_refuses_a_wrong_filter(ran, api_for, project, other_project):
    ran(markup("a.html", LABEL))
    for address in ("/api/v1/insights", "/api/v1/insights/exports/scorecard.csv"):
        assert api_for(other_project).get(address).status_code == 404
        assert api_for(project).get(address).status_code == 200
    refused = api_for(project).get("/api/v1/insights", {"severity": "grave", "branch": "a\0"})
    assert refused.status_code == 400
    assert "severity: " in refused.json()["detail"]


STYLED = {
    "templates/base.html": '<html lang="en"><title>Shop</title><link rel="stylesheet" href="/site.css">'
    "<main><h1>Shop</h1>{% block main %}{% endblock %}</main></html>",
    "templates/page.html": '{% extends "base.html" %}{% block main %}{% include "note.html" %}'
    '<a href="/fares">See our fares</a>{% endblock %}',
    "templates/note.html": '<p class="note">Sailings are cancelled for {{ name }}</p>',
    "site.css": "body { color: #111; background: #fff } .note { color: #aaa } a { color: #111; outline: none }",
}


@pytest.mark.parametrize(
    "narrower", [{"paths": ["templates/note.html"]}, {"paths": ["templates/page.html"], "quick": True}]
)
@pytest.mark.parametrize("edit", ["", "{# note #}"])
def test_a_run_that_sees_less_of_a_file_takes_no_finding_away(audited, insights, narrower, edit):
    every = [path for path in STYLED if path.endswith(".html")]
    audited(STYLED, paths=every, branch="main")
    before = insights()
    assert counts(before) == {"color-contrast": 1, "focus-not-visible": 1}

    [path] = narrower["paths"]
    assert not audited(STYLED | {path: STYLED[path] + edit}, branch="main", **narrower).findings.exists()
    assert (counts(insights()), insights()["overallScore"]) == (counts(before), before["overallScore"])

    audited(STYLED | {"site.css": "body { color: #111; background: #fff }"}, paths=every, branch="main")
    assert counts(insights()) == {}


def test_a_quick_run_that_finds_something_new_shows_it(audited, insights):
    audited(STYLED, paths=[path for path in STYLED if path.endswith(".html")], branch="main")
    page = STYLED["templates/page.html"].replace("<a ", "<input><a ")

    audited(STYLED | {"templates/page.html": page}, paths=["templates/page.html"], branch="main", quick=True)

    assert counts(insights())["label"] == 1
