"""Respells an expression of Twig or Nunjucks as Jinja's."""

import re

from audits.engine.markup.dialects.django.code import MAX_LENGTH, split
from audits.engine.markup.dialects.literals import STRING

LEXEME = re.compile(
    rf"""(?P<string>{STRING})|(?<=[{{,])\s*+(?P<key>\w++)(?=\s*+:)|\?\?|\?:|\?\.|[=!]==|\|\s*+(?:raw|t|trans)\b""",
    re.DOTALL,
)
SPELLING = {"??": " or ", "?:": " or ", "?.": ".", "===": "==", "!==": "!="}
INTERPOLATION = re.compile(r"#\{([^{}]*)\}")
EMPTINESS = re.compile(r"(?<![\w.)\]|])([\w.]++(?>\|\w++)*+)\s++is\s++(not\s++)?(?:empty|null)\b")
BRACKETS = re.compile(rf"{STRING}|[(\[{{]|[)\]}}]", re.DOTALL)


def as_jinja(code: str) -> str:
    code = code.strip().strip("~").strip()
    if len(code) > MAX_LENGTH:
        return code
    code = LEXEME.sub(_respelt, code)
    code = EMPTINESS.sub(lambda it: it[1] if it[2] else f"(not {it[1]})", code)
    return _without_ternaries(code) if "?" in code else code


def _respelt(found: re.Match[str]) -> str:
    if found["key"]:
        return f"'{found['key']}'" if _is_in_braces(found) else found[0]
    if string := found["string"]:
        is_joined = string[0] == '"' and "#{" in string
        return "(" + INTERPOLATION.sub(r'" ~ (\1) ~ "', string) + ")" if is_joined else string
    if found[0].startswith("|"):
        return "|safe" if found[0].endswith("raw") else "|translated"
    return SPELLING[found[0]]


def _is_in_braces(found: re.Match[str]) -> bool:
    opened = [""]
    for bracket in BRACKETS.findall(found.string, 0, found.start()):
        if bracket in ("(", "[", "{"):
            opened.append(bracket)
        elif len(bracket) == 1 and len(opened) > 1:
            opened.pop()
    return opened[-1] == "{"


def _without_ternaries(code: str) -> str:
    condition, *rest = split(code, "?")
    if rest and len(split(code, ",")) == 1 and len(split(condition, ":")) == 1:
        chosen, other = _branches(rest)
        return f"(({_without_ternaries(chosen)}) if ({condition}) else ({_without_ternaries(other)}))"
    if len(parts := split(code, "~")) > 1 and not rest:
        return " ~ ".join(map(_without_ternaries, parts))
    return f"({_without_ternaries(code[1:-1])})" if code[:1] + code[-1:] == "()" and not rest else code


def _branches(parts: list[str]) -> tuple[str, str]:
    """From what lies between the question marks. A colon answers the nearest open one, and may be absent."""
    unanswered = 0
    for number, part in enumerate(parts):
        pieces, unanswered = split(part, ":"), unanswered + 1
        if len(pieces) > unanswered:
            chosen, other = ":".join(pieces[:unanswered]), ":".join(pieces[unanswered:])
            return "?".join([*parts[:number], chosen]), "?".join([other, *parts[number + 1 :]])
        unanswered -= len(pieces) - 1
    return "?".join(parts), "''"
