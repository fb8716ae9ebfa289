"""Answers as people give them, and as they are quoted back."""

from collections.abc import Mapping, Sequence
from itertools import chain

from audits.engine.edits.patching import PatchError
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


def among_choices(answer: str, choices: Sequence[Choice], may_be_other: bool) -> str:
    """The value of the choice that it names, by value or label. Raises PatchError if it must name one and does not."""
    exact = (it.value for it in choices if it.value == answer)
    loose = (it.value for it in choices if answer.casefold() in (it.value.casefold(), it.label.casefold()))
    value = next(chain(exact, loose), None)
    if value is None and choices and not may_be_other:
        raise PatchError(f"“{answer}” is not one of the choices. {how_to_answer(choices)}")
    return answer if value is None else value


def how_to_answer(choices: Sequence[Choice]) -> str:
    if len(choices) == 1:
        return f"Answer “{choices[0].value}”, or leave it unanswered."
    return f"Choose one of: {', '.join(f'“{it.value}”' for it in choices)}." if choices else "Give plain words."


def reason_with_value(reason: str, value: str, choices: Sequence[Choice]) -> str:
    """A fix's reason, followed by what it wrote unless the reason quotes something already."""
    if chosen := next((it for it in choices if it.value == value), None):
        return reason if chosen.label in reason else f"{reason} You chose: {chosen.label.rstrip('.')}."
    return reason if not value or "“" in reason else f"{reason} It writes “{value}”."
