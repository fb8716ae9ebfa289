"""Runs every rule's cases: the verdicts in one audit, and the fixes in one repair."""

import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from audits.engine.rules.catalog import WEB_RULES
from tests.audits.engine.rules.cases import FIXES, VERDICTS

EVERYTHING = RepairRequest(grades=["safe", "review"])


@pytest.mark.parametrize("rule", [it for it in WEB_RULES.values() if it.own], ids=lambda it: it.id)
def test_a_rule_of_ours_has_a_case_for_every_verdict_that_it_can_give(rule):
    verdicts = {it.expected for it in VERDICTS.values() if it.rule == rule.id}

    assert {"passes", "asks" if rule.outcome == "review" else "fails"} <= verdicts
    if rule.probe or rule.visual:
        assert verdicts & {"asks", "skips"}


@pytest.fixture(scope="module")
def results(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("verdicts")
    for name, case in VERDICTS.items():
        (root / name).write_text(case.page.source, "utf-8")
    return {file.path: file for file in auditor.audit(root, list(VERDICTS), AuditOptions()).files}


@pytest.mark.parametrize("name", VERDICTS)
def test_the_verdict(results, name):
    (rule, expected, page), result = VERDICTS[name], results[name]
    fails, asks = ([it for it in found if it.rule_id == rule] for found in (result.violations, result.needs_review))
    line = 1 + page.source.count("\n")

    assert (result.status, result.error) == ("audited", None)
    assert [it.line for it in fails] == ([line] if expected == "fails" else [])
    assert [it.line for it in asks] == ([line] if expected == "asks" else [])
    assert all(page.message in it.message for it in fails + asks)
    assert page.wcag is None or all(it.wcag == page.wcag for it in fails + asks)
    if expected == "skips":
        assert page.check in [it.check for it in result.not_checked]
    if page.fragment:
        assert result.violations + result.needs_review == fails + asks
    if page.alone:
        assert [it for it in result.violations if it.severity != "low"] == fails
        assert all(it.severity == WEB_RULES[rule].severity for it in fails)


def test_a_listener_alone_is_less_sure_than_a_handler_in_the_source(results, audit):
    written = audit({"a.html": '<div onclick="book()">Book</div>'})["a.html"]

    assert [
        it.confidence
        for result in (results["click-without-keyboard-fails-listener.html"], written)
        for it in result.violations
        if it.rule_id == "click-without-keyboard"
    ] == ["medium", "high"]


def test_a_clickable_image_with_an_empty_alt_has_two_faults(faults):
    found = faults("a.html", '<img src="a.png" alt="" onclick="remove()">')
    assert found == [("click-without-keyboard", 1), ("functional-image-empty-alt", 1)]


def test_a_state_is_named_and_does_not_block(results):
    [finding] = (it for it in results["color-contrast-fails-hover.html"].violations if it.rule_id == "color-contrast")

    assert (finding.when, finding.severity, finding.act) == ("when the pointer is over it", "moderate", [])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("cases")
    for name, (_, source, _) in FIXES.items():
        (root / name).write_bytes(source.encode())
    return root


@pytest.fixture(scope="module")
def done(auditor, root):
    return repair(auditor, root, list(FIXES), AuditOptions(), EVERYTHING)


@pytest.mark.parametrize("name", FIXES)
def test_the_fix_is_exactly_this(done, name):
    rule, source, expected = FIXES[name]
    proposals = [it for it in done.proposals if it.path == name]

    assert done.files.get(name, source.encode()).decode() == expected, proposals
    assert rule in [it.rule_id for it in proposals]
    assert {(it.applied, it.grade == "input") for it in proposals} == {(source != expected, source == expected)}


def test_a_second_repair_changes_nothing_and_the_originals_were_never_written(auditor, root, done, lay):
    again = repair(auditor, lay(done.files), list(done.files), AuditOptions(), EVERYTHING)

    assert (again.files, again.proposals) == ({}, [])
    assert all((root / name).read_bytes().decode() == source for name, (_, source, _) in FIXES.items())
