"""A `switch` as a chain of conditions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Case(NamedTuple):
    value: str | None  # None for the default
    falls_through: bool  # it is empty, and so shares the next one's body


def branches_of(subject: str, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """The name and code of each case's tag. They follow an `if` that never holds."""
    tests: list[str] = []
    has_default = False
    for number, case in enumerate(cases, 1):
        tests.append(f"({subject}) is other" if case.value is None else f"({subject}) == {case.value}")
        has_default |= case.value is None
        if number == len(cases) and has_default:
            yield "else", ""
        elif case.falls_through and number < len(cases):
            yield "elif", "False"
        else:
            yield "elif", " or ".join(tests)
            tests = []
