import pytest

from audits.engine.documents import pdf
from audits.engine.documents.model import DocumentOptions
from audits.engine.rules.catalog import RULES
from tests.audits.engine.documents.pdf import cases_content, cases_document, cases_tags
from tests.support.pdf import sound

CASES = cases_document.CASES | cases_content.CASES | cases_tags.CASES


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_one_finding_under_its_clause(read, name):
    case = CASES[name]

    result = read(case.data(faulty=True)).result

    found = [it for it in result.violations + result.needs_review if it.rule_id not in case.also]
    assert [(it.rule_id, it.pdfua) for it in found] == [(case.rule, case.clauses)]
    assert found[0].location
    assert found[0].confidence == "high" or not case.clauses


@pytest.mark.parametrize("name", CASES)
def test_its_sound_twin_has_none(read, name):
    result = read(CASES[name].data(faulty=False)).result

    assert (result.status, result.violations, result.needs_review) == ("audited", [], [])


def test_every_rule_has_a_case(read):
    reported = {"PDFQ.PIPE.VERAPDF_VALIDATE"}  # see below
    for case in CASES.values():
        result = read(case.data(faulty=True)).result
        reported |= {rule for it in result.violations + result.needs_review for rule in (it.rule_id, *it.aliases)}

    assert reported == {rule for rule in RULES if rule.startswith("PDF")}


@pytest.mark.parametrize(("part", "advised"), [(1, True), (None, False)])
def test_a_claim_of_conformance_gets_the_advice_to_confirm_it(tmp_path, part, advised):
    sample = sound()
    sample.set_xmp(part=part)
    (tmp_path / "a.pdf").write_bytes(sample.data())

    findings = pdf.examine(tmp_path / "a.pdf", "a.pdf", DocumentOptions()).result.violations

    assert (
        ("PDFQ.PIPE.VERAPDF_VALIDATE", "low", None) in [(it.rule_id, it.severity, it.fix) for it in findings]
    ) is advised


@pytest.mark.parametrize("name", ["untagged", "empty_tree", "scan", "access_denied"])
def test_what_shuts_out_assistive_technology_is_unreadable(read, name):
    assert read(CASES[name].data(faulty=True)).result.unreadable
    assert read(CASES[name].data(faulty=False)).result.unreadable is None
