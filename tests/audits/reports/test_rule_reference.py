from pathlib import Path

from audits.reports import rule_reference


def test_the_rule_reference_is_current():
    assert (Path(__file__).parents[3] / "docs/rules.md").read_text("utf-8") == rule_reference.render()
