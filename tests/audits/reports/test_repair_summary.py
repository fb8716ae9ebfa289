"""What `fix` says about what it wrote, and about its questions."""

from audits.analysis.report import Context, build_report
from audits.engine.findings import Audit, Choice, Confidence, FileResult, Finding, Severity
from audits.engine.fixes.outcome import Proposal, Repair
from audits.reports.repair_summary import summary_lines

CHOICES = [Choice(value="row", label="The first row"), Choice(value="layout", label="None: it is only layout")]


def summary(**proposal):
    finding = Finding(
        rule_id="r", severity=Severity.LOW, confidence=Confidence.HIGH, message="", suggestion="", fingerprint="f"
    )
    finding.location = "table 1"
    audit = Audit(files=[FileResult(path="a.docx", module_id="a", ui_type="docx", violations=[finding])])
    given = Proposal(
        **{"fingerprint": "f", "answer_key": "f", "path": "a.docx", "rule_id": "r", "reason": "Sets it."} | proposal
    )
    report = build_report(audit.files, "fix", Context())
    return list(summary_lines(Repair(before=audit, after=audit, proposals=[given]), report, report, True, True))


def test_only_a_verified_fix_is_called_verified_and_each_quotes_its_value():
    proved = summary(grade="review", applied=True, verified=True, value="Fares")
    unproved = summary(grade="input", applied=True, not_compared=["its macros"], choices=CHOICES, value="row")

    assert proved[:2] == ["1 finding fixed, and verified:", "  a.docx, table 1: Sets it. It writes “Fares”. [r]"]
    assert unproved[0] == "1 finding fixed, for you to check. Not compared: its macros:"
    assert "You chose: The first row." in unproved[1] and "verified" not in "".join(unproved)


def test_a_refused_answer_is_asked_again_with_its_table_and_choices():
    table = [["Port", "Fare"], ["A very long name for a\nharbour"]]

    lines = summary(grade="input", question="Which are headers?", choices=CHOICES, table=table, problem="No such row.")

    assert lines[:7] == [
        "1 finding had an answer that was refused:",
        "  a.docx, table 1: Which are headers? (f) [r]",
        "      Refused: No such row.",
        "      | Port                 | Fare |",
        "      | A very long name fo… |      |",
        '      "row"     The first row',
        '      "layout"  None: it is only layout',
    ]
