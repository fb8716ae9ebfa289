import pytest

from audits.analysis.report import Context, build_report
from audits.analysis.score import grade_of, score_of
from tests.support.results import file, finding


@pytest.mark.parametrize(
    ("severity", "points"), [("critical", [10, 7, 3]), ("moderate", [3, 2, 1]), ("low", [0, 0, 0])]
)
def test_points(severity, points):
    assert [100 - score_of([finding(severity, sure)]) for sure in ("high", "medium", "low")] == points


def test_the_score_stops_at_zero():
    assert score_of([finding()] * 11) == 0


def test_grades_at_their_edges():
    assert "".join(map(grade_of, [100, 90, 89, 75, 74, 50, 49, 25, 24, 0])) == "AABBCCDDFF"


@pytest.mark.parametrize(
    ("files", "status", "reasons"),
    [
        ([file()], "passed", ["no automated failures"]),
        ([file(finding("low"), needs_review=[finding()], suppressed=[finding()])], "passed", ["no automated failures"]),
        ([file(finding("moderate"))], "warned", ["1 moderate finding"]),
        ([file(finding(confidence="low"))], "warned", ["1 possible critical finding"]),
        ([file(finding(wcag=[]))], "warned", ["1 possible critical finding"]),
        ([file(status="partial")], "incomplete", ["1 file audited only in part"]),
        ([file(finding(), finding(confidence="medium"))], "blocked", ["2 critical findings"]),
        ([file(), file(status="failed")], "incomplete", ["1 file could not be audited"]),
        ([file(finding()), file(status="failed")], "blocked", ["1 critical finding", "1 file could not be audited"]),
        ([], "incomplete", ["there was nothing to audit"]),
    ],
)
def test_the_default_gate(files, status, reasons):
    report = build_report(files, "t", Context())
    assert (report.status, report.reasons) == (status, reasons)


def test_a_failed_file_has_no_score_and_stays_out_of_the_mean():
    report = build_report([file(finding()), file(finding("moderate")), file(status="failed")], "t", Context())
    assert [it.score for it in report.files] == [90, 97, None]
    assert (report.overall_score.score, report.overall_score.grade) == (94, "A")


@pytest.mark.parametrize(("profile", "count"), [("strict", 3), ("moderate", 2), ("minimal", 1)])
def test_profiles(profile, count):
    results = [file(finding(), finding("moderate"), finding("low"))]
    assert len(build_report(results, "t", Context(profile=profile)).files[0].violations) == count
