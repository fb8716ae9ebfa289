import io
from datetime import date

import docx
import pytest

from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, NotChecked, Severity
from audits.engine.rules.catalog import RULES
from audits.reports import conformance_draft
from audits.reports.conformance import conformance_of
from audits.traces.criteria import criteria_of
from audits.traces.triage.answers import settle as answer


def file(path="a.html", ui_type="html", whole_page=True, **fields):
    return FileResult(path=path, module_id=path, ui_type=ui_type, whole_page=whole_page, **fields)


def finding(rule="image-alt", severity=Severity.CRITICAL, confidence=Confidence.HIGH, **fields):
    words = {"message": "Wrong.", "suggestion": "Mend it.", "fingerprint": rule, "wcag": list(RULES[rule].wcag)}
    return Finding(rule_id=rule, severity=severity, confidence=confidence, **words | fields)


def rows(*files, standard="wcag22aa", quick=False):
    return {it.criterion.number: it for it in conformance_of(files, standard, quick, {}).rows}


@pytest.mark.parametrize(("standard", "count"), [("wcag21aa", 50), ("wcag22aa", 55), ("wcag22aaa", 86)])
def test_every_criterion_of_the_standard_has_a_row(standard, count):
    assert len(rows(file(), standard=standard)) == count


def test_only_rules_that_ran_count_as_tests():
    assert [rows(file())[it].state for it in ("2.1.2", "2.4.2", "1.2.4")] == ["clear", "clear", "untested"]
    assert rows(file(), quick=True)["2.1.2"].state == "untested"
    assert rows(file(whole_page=False))["2.4.2"].state == "untested"
    assert rows(file("a.docx", "docx"))["2.1.2"].state == "untested"
    assert rows(file())["1.3.3"].state == "untested"  # its rule only asks
    assert {it.state for it in rows(file(status=FileStatus.FAILED)).values()} == {"untested"}


def test_what_was_not_checked_is_tested_only_in_part():
    unstyled = file(not_checked=[NotChecked(check="contrast", reason="no stylesheet")])
    table = rows(unstyled, file("b.html"), file("c.html", status=FileStatus.FAILED))

    assert table["1.4.3"].by_rules.endswith("on 1 file and part of 1 file.")
    assert table["1.1.1"].by_rules.endswith("on 2 files.")
    assert "1 file that no rule tested" in table["1.1.1"].by_nobody


def test_a_finding_that_was_set_aside_or_is_unsure_leaves_its_criterion_in_doubt():
    assert rows(file(suppressed=[finding(suppressed_because="Later")]))["1.1.1"].state == "open"
    assert rows(file(violations=[finding(confidence=Confidence.LOW)]))["1.1.1"].state == "open"
    assert rows(file(needs_review=[finding()]))["1.1.1"].state == "open"


def test_answers_count_as_reviews_and_a_profile_hides_no_failure(judged, people, signed_in_as):
    questions = [finding(rule, confidence=Confidence.LOW) for rule in ("sensory-reference", "heading-says-nothing")]
    run = judged(file(violations=[finding("reflow", Severity.MODERATE)], needs_review=questions), profile="minimal")
    answer(people["developer"], run.findings.get(rule_id="sensory-reference"), True, "Named too.")
    answer(people["developer"], run.findings.get(rule_id="heading-says-nothing"), False, "Vague.")

    table = {it.criterion.number: (it.state, it.by_people) for it in criteria_of(run).rows}
    assert table["1.3.3"] == ("clear", "1 question resolved: 1 passed.")
    assert table["2.4.6"] == ("failing", "1 question resolved: 1 failed.")
    assert table["1.4.10"] == ("failing", "")
    assert "1 question resolved: 1 failed." in signed_in_as("viewer").get(f"{run.get_absolute_url()}criteria/").text


def test_an_unfinished_run_has_no_table(queue, signed_in_as):
    run = queue({"a.html": "<p>Hello</p>"})
    assert signed_in_as("viewer").get(f"{run.get_absolute_url()}criteria/").status_code == 404


def test_the_draft_never_says_supports_and_passes_our_own_audit(audited):
    files = [file(violations=[finding(), finding("reflow")]), file("b.html", violations=[finding()])]
    content = conformance_draft.render(conformance_of(files, "wcag22aa", False, {}), "Shop", "1", date(2026, 1, 2))

    tables = [it for it in docx.Document(io.BytesIO(content)).tables if it.cell(0, 1).text == "Conformance Level"]
    levels = {row.cells[0].text.split()[0]: row.cells[1].text for table in tables for row in table.rows[1:]}
    assert (levels.pop("1.1.1"), levels.pop("1.4.10")) == ("Does Not Support", "Partially Supports")
    assert (len(levels), set(levels.values())) == (53, {"Not Evaluated"})
    run = audited({"draft.docx": content}, profile="strict")
    assert (run.status, [it.rule_id for it in run.findings.all()]) == ("passed", [])
