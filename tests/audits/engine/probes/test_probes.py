import tomllib
from importlib import resources

import pytest

from audits.engine.options import AuditOptions
from audits.engine.rules.catalog import WEB_RULES
from tests.audits.engine.probes.cases import CASES, PROSE

PROBE_RULES = resources.files("audits.engine.rules") / "probes.toml"
REMOVED_RING = '<style>.go { outline: none }</style>\n<a class="go%s" href="/next">Next</a>'


@pytest.fixture(scope="module")
def results(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("probes")
    for name, (_, _, source) in CASES.items():
        (root / name).write_text(source, "utf-8")
    return {file.path: file for file in auditor.audit(root, list(CASES), AuditOptions()).files}


@pytest.mark.parametrize("name", CASES)
def test_the_verdict(results, name):
    rule, expected, source = CASES[name]
    result, line = results[name], 1 + source.count("\n")

    fails, asks = (
        [it.line for it in found if it.rule_id == rule] for found in (result.violations, result.needs_review)
    )

    assert (result.status, result.error) == ("audited", None)
    assert (fails, asks) == {"fails": ([line], []), "asks": ([], [line])}.get(expected, ([], []))
    if expected.startswith("skips "):
        assert expected.removeprefix("skips ") in [it.check for it in result.not_checked]


@pytest.mark.parametrize("rule", tomllib.loads(PROBE_RULES.read_text("utf-8"))["rules"])
def test_each_probe_has_a_page_for_every_verdict_that_it_can_give(rule):
    entry = WEB_RULES[rule]
    verdicts = {expected.split()[0] for name, expected, _ in CASES.values() if name == rule}

    assert "passes" in verdicts
    assert ("asks" if entry.outcome == "review" else "fails") in verdicts
    if entry.probe or entry.visual:
        assert verdicts & {"asks", "skips"}


def test_a_listener_alone_is_less_sure_than_a_handler_in_the_source(results, audit):
    written = audit({"a.html": '<div onclick="book()">Book</div>'})["a.html"]

    assert [
        it.confidence
        for result in (results["click-without-keyboard-listener.html"], written)
        for it in result.violations
        if it.rule_id == "click-without-keyboard"
    ] == ["medium", "high"]


def test_a_state_is_named_and_does_not_block(results):
    [finding] = (it for it in results["color-contrast-hover.html"].violations if it.rule_id == "color-contrast")

    assert (finding.when, finding.severity, finding.act) == ("when the pointer is over it", "moderate", [])


def test_a_fragment_is_judged_only_where_no_unseen_class_could_restyle_it(audit):
    wide = f'<p style="width: 900px"%s>{PROSE}</p>'
    files = {"ring.html": REMOVED_RING % "", "wide.html": wide % ""}
    files |= {"ring-unseen.html": REMOVED_RING % " btn", "wide-unseen.html": wide % ' class="max-w-full"'}

    found = {path: [it.rule_id for it in result.violations] for path, result in audit(files).items()}

    assert found == {
        "ring.html": ["focus-not-visible"],
        "wide.html": ["reflow"],
        "ring-unseen.html": [],
        "wide-unseen.html": [],
    }


def test_quick_leaves_the_probes_out_and_says_so(audit):
    result = audit({"a.html": REMOVED_RING % ""}, quick=True)["a.html"]

    assert result.violations == []
    assert [it.check for it in result.not_checked if "--quick" in it.reason] == ["focus"]
