"""Answers as `--answers` and the MCP server take them: by fingerprint, a string or {"expression": "p.name"}."""

from collections.abc import Mapping

from audits.engine.errors import AuditError


def words_and_expressions(given: Mapping[str, object]) -> tuple[dict[str, str], dict[str, str]]:
    words, expressions = {}, {}
    for name, answer in given.items():
        match answer:
            case str():
                words[name] = answer
            case {"expression": str(code), **others} if not others:
                expressions[name] = code
            case _:
                raise AuditError(
                    f'The answer for {name!r} must be a string, or an object like {{"expression": "p.name"}}.'
                )
    return words, expressions
