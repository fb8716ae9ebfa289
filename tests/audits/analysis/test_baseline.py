import pytest

from audits.analysis.assessment import Terms
from audits.analysis.decisions import Decision, mark_of
from audits.analysis.earlier_report import baseline_from
from audits.analysis.report import Context, build_report
from audits.engine.errors import AuditError
from audits.engine.findings import NotChecked
from tests.support.policies import baseline_of, policy
from tests.support.results import file, form

FAILED = file(status="failed")


def against(baseline, *files, rules="gateOn: new", **terms):
    return build_report(files, "t", Context(), Terms(policy(rules), baseline, **terms))


def changes(report):
    return [finding.change for result in report.files for finding in result.violations]


def test_new_persistent_regressed_and_fixed():
    baseline = baseline_of([form("a.html", "stays", "returns", "goes")], [form("a.html", "stays", "goes")])

    report = against(baseline, form("a.html", "comes", "returns", "stays"))

    assert changes(report) == ["new", "regressed", "persistent"]
    delta = report.remediation_delta
    assert (delta.new, delta.regressed, delta.persistent, delta.fixed) == (1, 1, 1, 1)
    assert len(report.blocking) == 2


def test_old_debt_passes_only_with_gate_on_new():
    debt = form("a.html", "old")
    assert against(baseline_of([debt]), debt, rules="").status == "blocked"
    assert against(baseline_of([debt]), debt).grounds[0].rule == "gateOn: new"


def test_a_moderate_finding_blocks_when_it_comes_back_however_long_after():
    broken, mended = form("a.html", "x", severity="moderate"), form("a.html")
    report = against(baseline_of([broken], [mended], [form("b.html")], [mended]), broken, rules="")
    assert (report.status, report.reasons) == ("blocked", ["1 finding that came back"])


def test_a_renamed_file_keeps_its_findings_but_a_copy_does_not():
    baseline = baseline_of([form("a.html", "x")])
    assert changes(against(baseline, form("b.html", "x"), form("c.html", "x"))) == ["persistent", "new"]
    assert changes(against(baseline, form("b.html", "x"), present={"a.html"})) == ["new"]


@pytest.mark.parametrize(
    "between",
    [
        form("other.html"),
        FAILED,
        form("a.html", status="partial"),
        form("a.html", unreadable="It is a scan."),
        form("a.html", not_checked=[NotChecked(check="label", reason="")]),
        form("a.html", "x", kind="needs_review"),
        form("a.html", "x", kind="suppressed"),
    ],
)
def test_what_was_not_looked_for_is_not_fixed(between):
    original = form("a.html", "x")
    assert against(baseline_of([original]), between).remediation_delta.fixed == 0
    assert changes(against(baseline_of([original], [between]), original)) == ["persistent"]


def test_contrast_is_not_fixed_by_losing_the_stylesheet():
    faint = form("a.html", "x", rule_id="color-contrast")
    faint.violations[0].wcag = ["1.4.3"]
    unstyled = form("a.html", not_checked=[NotChecked(check="contrast", reason="site.css was not among the files")])
    assert against(baseline_of([faint]), unstyled).fixed == []


def test_text_that_becomes_unreadable_is_no_old_debt():
    faint, fainter = form("a.html", "x", severity="moderate"), form("a.html", "x")
    fainter.violations[0].contrast_ratio = 1.2
    assert against(baseline_of([faint]), fainter).status == "blocked"


@pytest.mark.parametrize("after", [form("a.html", "x"), form("a.html", "x", "x", content="edited")])
def test_an_edit_to_like_elements_does_not_outlast_an_expiry(after):
    before = form("a.html", "x", "x")
    marks = [mark_of(before.path, before.digest, it) for it in before.violations]
    lapsed = Decision(id=1, kind="lapsed", note="Until May", marks=marks)
    assert against(baseline_of([before]), after, decisions=[lapsed]).status == "blocked"


def test_a_baseline_remembers_what_its_profile_hid():
    hidden = form("a.html", "x", severity="moderate")
    assert changes(against(baseline_of([hidden], profile="minimal"), hidden)) == ["persistent"]


@pytest.mark.parametrize(("names", "status"), [("abc", "passed"), ("ad", "warned"), ("abcd", "blocked")])
def test_with_gate_on_new_only_a_drop_below_the_minimum_blocks(names, status):
    baseline = baseline_of([form("a.html", *"abc")])
    assert (
        against(baseline, form("a.html", *names), rules="gateOn: new, blockOn: [], minimumScore: 90").status == status
    )


@pytest.mark.parametrize(
    ("before", "after", "covered"),
    [
        (form("a.html", "x"), [form("a.html", "y", "x", content="edited")], 1),
        (form("a.html", "x"), [form("a.html", "x", "x")], 0),
        (form("a.html", "x", "x"), [form("a.html", "x", "x")], 1),
        (form("a.html", "x", "x"), [form("a.html", "x")], 0),
        (form("a.html", "x", "x"), [form("a.html", "x", "x", content="swapped")], 0),
        (form("a.html", "x"), [form("b.html", "x"), form("c.html", "x")], 1),
        (form("a.html", "x"), [form("a.html"), form("b.html", "x")], 0),
        (form("a.html", "x"), [form("b.html", "x", content="other")], 0),
    ],
)
def test_an_override_follows_its_finding_and_no_other(before, after, covered):
    mark = mark_of(before.path, before.digest, before.violations[0])
    report = against(None, *after, decisions=[Decision(id=1, kind="override", note="Yes", marks=[mark])])
    assert len(report.overrides) == covered


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b'{"files": []}', b'{"schemaVersion": 9, "files": []}'])
def test_what_is_no_report_is_no_baseline(content):
    with pytest.raises(AuditError, match=r"The baseline old\.json"):
        baseline_from(content, "old.json")
