"""The gate under a policy, as a table, and what must hold under any policy."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.analysis.assessment import Terms
from audits.analysis.decisions import Decision, mark_of
from audits.analysis.gate import WORST_FIRST
from audits.analysis.report import Context, build_report
from tests.support.policies import baseline_of, policy
from tests.support.results import file, finding, form

CRITICAL, MODERATE, TIP = finding(), finding("moderate", wcag=["1.4.3"]), finding("low", wcag=[], rule_id="region")
TARGET_SIZE = finding("moderate", wcag=["2.5.8"], rule_id="target-size")
FLOURISH = finding(lineage='<main><div class="hero"><img class="flourish big" role="presentation">')


def judged(rules, *files, environment=None, profile="strict", **terms):
    return build_report(files, "t", Context(profile=profile), Terms(policy(rules, environment), **terms))


@pytest.mark.parametrize(
    ("rules", "findings", "status", "reason"),
    [
        ("blockOn: []", [CRITICAL], "warned", "1 critical finding"),
        ("blockOn: [], warnOn: []", [CRITICAL], "passed", "1 finding that the policy allows"),
        ("blockOn: [{severity: moderate}]", [CRITICAL], "blocked", "1 critical finding"),
        ("blockOn: [{severity: warning}]", [finding("moderate", wcag=[])], "blocked", "1 moderate finding"),
        ("blockOn: [{severity: moderate}]", [finding("moderate", "low")], "warned", "1 moderate finding"),
        ("blockOn: [{severity: moderate}]", [TIP], "passed", "no automated failures"),
        ("blockOn: [{wcagLevel: A}]", [MODERATE], "warned", "1 moderate finding"),
        ("blockOn: [{wcagLevel: AA}]", [MODERATE, CRITICAL], "blocked", "2 WCAG AA findings"),
        ("blockOn: [{wcagLevel: AAA}]", [TIP], "passed", "no automated failures"),
        ("blockOn: [{rule: region}]", [TIP], "blocked", "1 region finding"),
        ("blockOn: [{rule: region}]", [finding(aliases=["region"])], "blocked", "1 region finding"),
        ("blockOn: [{rule: label, severity: critical}]", [MODERATE], "warned", "1 moderate finding"),
        ("severity: {label: moderate}", [CRITICAL], "warned", "1 moderate finding"),
        ("severity: {region: critical}", [TIP], "blocked", "1 critical finding"),
        ("minimumScore: 97", [MODERATE], "warned", "1 moderate finding"),
        ("minimumScore: 98", [MODERATE], "blocked", "1 file scoring below 98"),
        ("minimumScore: 98, ignore: [{rule: label}]", [MODERATE], "passed", "no automated failures"),
        ("gateOn: new", [CRITICAL], "blocked", "1 critical finding"),
        ("standard: wcag22aa", [TARGET_SIZE], "warned", "1 moderate finding"),
        ("standard: wcag21aa", [TARGET_SIZE], "passed", "no automated failures"),
        ("standard: ada", [TARGET_SIZE], "passed", "no automated failures"),
        ("ignore: [{selector: .hero .flourish, role: presentation}]", [FLOURISH], "passed", "no automated failures"),
        ("ignore: [{selector: .flourish, role: img}]", [FLOURISH], "blocked", "1 critical finding"),
        ("ignore: [{selector: .hero}]", [FLOURISH], "blocked", "1 critical finding"),
        ("ignore: [{selector: '*'}]", [CRITICAL], "blocked", "1 critical finding"),
        ("ignore: [{rule: label, path: old/**}]", [CRITICAL], "blocked", "1 critical finding"),
        ("modules: {ui/**: {blockOn: []}}", [CRITICAL], "warned", "1 critical finding"),
        ("modules: {ui/a: {blockOn: []}}", [CRITICAL], "warned", "1 critical finding"),
        ("modules: {ui/b: {blockOn: []}}", [CRITICAL], "blocked", "1 critical finding"),
        ("environments: {Staging: {blockOn: []}}", [CRITICAL], "warned", "1 critical finding"),
        ("environments: {production: {blockOn: []}}", [CRITICAL], "blocked", "1 critical finding"),
        ("exclude: [ui/**]", [CRITICAL], "incomplete", "there was nothing to audit"),
    ],
)
def test_the_gate(rules, findings, status, reason):
    report = judged(rules, file(*findings, path="ui/a.html"), environment="staging")
    assert (report.status, report.reasons[0]) == (status, reason)


def test_a_stray_space_does_not_escape_an_environments_rules():
    strict = "environments: {production: {blockOn: [{severity: moderate}]}}"
    assert judged(strict, file(MODERATE), environment="Production ").status == "blocked"


def test_a_change_of_only_excluded_files_passes():
    report = judged("exclude: [a.html]", file(CRITICAL), is_change_only=True)
    assert (report.status, report.excluded) == ("passed", ["a.html"])


def test_an_ignored_finding_stays_visible_and_leaves_the_score():
    (result,) = judged("ignore: [{rule: label, reason: Decoration}]", file(CRITICAL)).files
    assert (result.score, result.suppressed[0].suppressed_because) == (100, "Decoration (policy, line 1)")
    assert CRITICAL.suppressed_because is None


def test_a_profile_never_hides_what_blocks():
    report = judged("blockOn: [{severity: moderate}]", file(MODERATE, TIP), profile="minimal")
    assert (report.status, len(report.files[0].violations)) == ("blocked", 1)
    assert judged("minimumScore: 99", file(MODERATE), profile="minimal").status == "blocked"


def test_an_unreadable_document_blocks_and_scores_at_most_24():
    report = judged("", file(finding(wcag=[]), unreadable="It is a scan."))
    assert (report.status, report.files[0].score, report.files[0].grade) == ("blocked", 24, "F")


@pytest.mark.parametrize(("ui_type", "clauses"), [("html", ["9.1.1.1", "9.2.4.1"]), ("pdf", ["10.1.1.1"])])
def test_en_301_549_cites_its_clauses(ui_type, clauses):
    result = file(finding(wcag=["1.1.1", "2.4.1", "2.5.8"]))
    result.ui_type = ui_type
    assert judged("standard: en301549", result).files[0].violations[0].en301549 == clauses


CONDITIONS = st.lists(
    st.sampled_from(["severity: critical", "severity: moderate", "change: new", "change: regressed", "wcagLevel: AA"]),
    max_size=2,
).map(lambda entries: "[" + ", ".join(f"{{{entry}}}" for entry in entries) + "]")
RULES = st.builds(
    "blockOn: {}, warnOn: {}, gateOn: {}, minimumScore: {}".format,
    CONDITIONS,
    CONDITIONS,
    st.sampled_from(["all", "new"]),
    st.sampled_from(["off", 20, 80, 100]),
)
FINDINGS = st.builds(
    lambda name, severity, confidence, wcag: finding(
        severity, confidence, wcag=wcag, fingerprint=form("a.html", name).violations[0].fingerprint
    ),
    st.sampled_from("abcdef"),
    st.sampled_from(["critical", "moderate", "low"]),
    st.sampled_from(["high", "medium", "low"]),
    st.sampled_from([[], ["1.1.1"], ["1.4.3"]]),
)
SOME = st.lists(FINDINGS, max_size=5, unique_by=lambda it: it.fingerprint)


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(
    RULES, SOME.filter(bool), st.lists(SOME, max_size=2), SOME, st.sampled_from(["strict", "minimal"]), st.booleans()
)
def test_adding_a_finding_never_improves_the_verdict(rules, findings, history, overridden, profile, is_unreadable):
    baseline = baseline_of(*([file(*earlier)] for earlier in history)) if history else None
    decisions = [Decision(id=1, kind="override", note="Yes", marks=[mark_of("a.html", "", it) for it in overridden])]
    unreadable = "It is a scan." if is_unreadable else None

    fewer, more = (
        judged(rules, file(*some, unreadable=unreadable), profile=profile, baseline=baseline, decisions=decisions)
        for some in (findings[1:], findings)
    )

    assert WORST_FIRST.index(more.status) <= WORST_FIRST.index(fewer.status)
    assert more.overall_score.score <= fewer.overall_score.score
