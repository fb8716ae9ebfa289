import re

import pytest

EXPECTATION = re.compile(r"(?:<!--|/\*) fails ([\w-]+)")


@pytest.fixture
def check(faults):
    """Asserts that the faults are those which comments name, as `<!-- fails label -->`, on the comments' lines."""

    def check(path, source, beside=None):
        lines = enumerate(source.split("\n"), start=1)
        expected = [(rule, number) for number, line in lines for rule in EXPECTATION.findall(line)]
        assert sorted(faults(path, source, beside)) == sorted(expected)

    return check
