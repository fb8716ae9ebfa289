"""Answers as people give them, and as they are quoted back."""

from collections.abc import Mapping, Sequence

from audits.engine.errors import AuditError
from audits.engine.findings import Choice


def words_and_expressions(given: Mapping[str, object]) -> tuple[dict[str, str], dict[str, str]]:
    """`--answers` and the MCP server take, by fingerprint, a string or {"expression": "p.name"}."""
    words, expressions = {}, {}
    for name, answer in given.items():
        match answer:
            case str():
                words[name] = answer
            case {"expression": str(code), **others} if not others:
                expressions[name] = code
            case _:
                raise AuditError(f'The answer for {name!r} must be a string, or {{"expression": "p.name"}}.')
    return words, expressions


def choice_named(answer: str, choices: Sequence[Choice]) -> Choice | None:
    """By its value or, failing that, by its value or label in any letter case."""
    exact = (it for it in choices if it.value == answer)
    loose = (it for it in choices if answer.casefold() in (it.value.casefold(), it.label.casefold()))
    return next(exact, None) or next(loose, None)


def reason_with_value(reason: str, value: str, choices: Sequence[Choice]) -> str:
    """A fix's reason, followed by what it wrote unless the reason quotes that already."""
    if chosen := next((it for it in choices if it.value == value), None):
        return reason if chosen.label in reason else f"{reason} You chose: {chosen.label.rstrip('.')}."
    return reason if not value or f"“{value}”" in reason else f"{reason} Value: “{value}”."
