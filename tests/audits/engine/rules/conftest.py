import pytest


@pytest.fixture
def verdicts(audit):
    """Audits each (extension, source) as a file. Returns, by source, its serious faults and its questions."""

    def verdicts(samples):
        results = audit({f"{number}.{extension}": source for number, (extension, source) in enumerate(samples)})
        assert [it.error for it in results.values() if it.error] == []
        return {
            source: (
                [it.rule_id for it in result.violations if it.severity != "low"],
                [it.rule_id for it in result.needs_review if it.severity != "low"],
            )
            for (_, source), result in zip(samples, results.values(), strict=True)
        }

    return verdicts
