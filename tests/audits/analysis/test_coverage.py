"""What was not examined never counts as clean."""

import json

import msgspec
import pytest

from audits.analysis.assessment import Terms
from audits.analysis.decisions import Decision, mark_of
from audits.analysis.report import Context, Report, build_report
from audits.analysis.unread import unread_finding
from audits.engine.findings import WITHOUT_PROBES, NotChecked
from audits.engine.walk import walk
from audits.reports import json_report, markdown
from tests.support.policies import baseline_of, policy
from tests.support.results import file, finding

NO_STYLES = [NotChecked(check="contrast", reason="No stylesheet, so only values that the files declare were judged")]
UNREAD_STYLES = [NotChecked(check="contrast", reason="Missing", unread_styles=["site.css"])]


def judged(*files, rules="gateOn: new", **terms):
    return build_report(files, "t", Context(), Terms(policy(rules), **terms))


def decision(kind, unread):
    return Decision(id=7, kind=kind, note="Agreed", marks=[mark_of(unread.path, unread.digest, unread_finding(unread))])


@pytest.mark.parametrize("status", ["failed", "partial"])
def test_an_unread_file_holds_the_gate_until_a_baseline_has_those_very_bytes(status):
    unread = file(status=status, digest="one")
    baseline = baseline_of([unread])

    alone = judged(unread)
    assert (alone.status, alone.files[0].grade, alone.overall_score.grade) == ("incomplete", None, None)
    assert "exclude" in alone.grounds[0].advice
    assert judged(unread, baseline=baseline).status == "warned"
    assert judged(file(path="moved.html", status=status, digest="one"), baseline=baseline).status == "warned"
    assert judged(unread, baseline=baseline_of([unread], [unread], [file(path="other.html")])).status == "warned"

    assert judged(file(status=status, digest="two"), baseline=baseline).status == "incomplete"
    assert judged(unread, baseline=baseline, rules="").status == "incomplete"
    assert judged(file(status=status), baseline=baseline_of([file(status=status)])).status == "incomplete"


def test_an_unchanged_file_that_the_baseline_could_read_is_not_excused():
    baseline = baseline_of([file(status="failed", digest="one")], [file(digest="one")])
    assert judged(file(status="failed", digest="one"), baseline=baseline).status == "incomplete"


def test_a_file_that_can_be_read_at_last_is_not_counted_as_a_fix():
    report = judged(file(digest="two"), baseline=baseline_of([file(status="failed", digest="one")]))
    assert (report.status, report.fixed) == ("passed", [])


def test_an_override_covers_an_unread_file_until_it_changes_or_the_override_ends():
    unread = file(status="failed", digest="one")

    report = judged(unread, decisions=[decision("override", unread)])

    assert (report.status, report.rests_on_overrides) == ("warned", True)
    assert judged(file(status="failed", digest="two"), decisions=[decision("override", unread)]).status == "incomplete"
    assert judged(unread, decisions=[decision("lapsed", unread)], baseline=baseline_of([unread])).status == "incomplete"


def test_only_styles_that_a_file_refers_to_take_its_pass_away():
    assert judged(file(not_checked=UNREAD_STYLES)).reasons == ["the styles of 1 file could not be read"]
    assert judged(file(not_checked=NO_STYLES)).status == "passed"


def test_the_coverage_line_gives_the_main_cause_and_goes_with_the_grade():
    files = [file(path=f"{n}.html", not_checked=UNREAD_STYLES) for n in range(2)]
    report = judged(*files, file(finding()), file(path="b.html", not_checked=NO_STYLES))

    assert report.coverage.summary == (
        "Contrast judged in 1 of 4 files, mainly because the styles of 2 files could not be read (site.css). "
        "Build the CSS or add a copy of it, and list it under stylesheets in a11y-studio.yaml."
    )
    assert "Score 98 (A, blocked)" in markdown.render(report)
    assert "Contrast judged in 1 of 4 files" in markdown.render(report)


def test_a_report_that_was_stored_without_a_coverage_line_gets_one():
    stored = json.loads(json_report.render(judged(file())))
    del stored["coverage"]
    assert msgspec.convert(stored, Report).coverage.summary == "Contrast judged in 1 of 1 file."


def test_each_excluded_file_names_its_line():
    files = [file(), file(path="old/b.html"), file(path="c.docx", excluded_by="enabled: false (x.json)")]

    report = judged(*files, rules="exclude: [vendor/, old/]")

    assert [it.path for it in report.files] == ["a.html"]
    assert report.excluded_by["c.docx"] == "enabled: false (x.json)"
    assert report.excluded_by["old/b.html"].startswith("exclude: old/ (")
    assert "line" in report.excluded_by["old/b.html"]


def test_a_fault_of_an_include_is_not_fixed_by_an_audit_without_its_pages():
    baseline = baseline_of([file(finding(reaches=["page.html"]))])
    assert judged(file(), baseline=baseline).fixed == []
    assert len(judged(file(), file(path="page.html"), baseline=baseline).fixed) == 1


def test_the_coverage_line_names_a_folder_that_was_skipped_for_its_name():
    report = judged(file(), skipped={"build/": "named like dependencies or build output", ".idea/": "a hidden folder"})
    assert report.coverage.summary == "Contrast judged in 1 of 1 file. Skipped: build/."


def test_a_changed_submodule_that_is_not_checked_out_is_warned_of(tmp_path):
    (tmp_path / "ui").mkdir()
    skipped = {}
    list(walk(tmp_path, tmp_path, {"ui"}, skipped))

    def reasons(results, **terms):
        report = build_report(results, "t", Context(), Terms(skipped=skipped, **terms))
        return report.status, report.reasons

    warned = ("warned", ["1 changed submodule could not be audited (ui)"])
    assert reasons([], is_change_only=True, reaches_nothing=True) == reasons([file()], is_change_only=True) == warned
    assert reasons([file()])[0] == "passed"


@pytest.mark.parametrize(
    ("not_checked", "cause"),
    [
        (NO_STYLES, "no stylesheet is known for 1 file"),
        ([NotChecked(check="contrast", reason=WITHOUT_PROBES)], "a quick audit judged it only in part in 1 file"),
        ([NotChecked(check="contrast", reason="Text on a chart")], "some colours in 1 file could not be worked out"),
    ],
)
def test_missing_styles_are_blamed_only_where_they_are_the_cause(not_checked, cause):
    assert judged(file(not_checked=not_checked)).coverage.cause == cause
