import pytest

from audits.reports.wording import rule_in_words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("blockOn severity: critical (the default policy)", "“Block critical findings” (the default policy)"),
        ("blockOn change: persistent, wcagLevel: AA, rule: label", "“Block WCAG AA label findings still open”"),
        ("warnOn severity: moderate", "“Warn of moderate or critical findings”"),
        ("minimumScore: 80 (a11y-studio.yaml, line 3)", "“Block files that score below 80” (a11y-studio.yaml, line 3)"),
    ],
)
def test_a_line_of_the_policy_is_said_in_words(line, words):
    assert rule_in_words(line) == words
