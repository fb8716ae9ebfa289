"""Respells a Thymeleaf expression as Jinja's."""

import re

from audits.engine.markup.dialects.django.code import MAX_LENGTH, quoted, split
from audits.engine.markup.dialects.twig.code import as_jinja as with_ternaries

LEXEME = re.compile(
    r"""(?P<string>'(?>[^'\\]|\\.)*+') | (?P<kind>[$*\#@~])\{ | \|(?!\|)(?P<joined>[^|]*+)\|
        | \|\| | && | !(?!=) | \b(?:eq|ne|neq)\b | \#(?=\w)""",
    re.VERBOSE,
)
SPELLING = {"||": " or ", "&&": " and ", "!": " not ", "eq": "==", "ne": "!=", "neq": "!=", "#": ""}
OPENING = re.compile(r"[$*#@]\{")
GENERATED_ID = re.compile(r"#ids\.(?:prev|next|seq)\((.*)\)")
BRACE = re.compile(r"'(?>[^'\\]|\\.)*+'|[{}]")
TOKEN = re.compile(r"[A-Za-z][\w-]*")
SELECTED = "selected_object"


def as_jinja(code: str) -> str:
    code = code.strip()
    if TOKEN.fullmatch(code) and code not in ("true", "false", "null"):
        return quoted(code)
    return with_ternaries(_respelt(code)) if len(code) <= MAX_LENGTH else "long_expression"


def field_name(code: str) -> str:
    """The code for the name in `*{name}` or `${form.name}`, as Spring writes it in an id."""
    path = code.strip()[2:-1] if code.strip().startswith("*") else code.strip()[2:-1].partition(".")[2]
    parts = re.split(r"__(.*?)__", re.sub(r"[\[\]]", "", path))
    return (
        " ~ ".join(f"({as_jinja(it)})" if number % 2 else quoted(it) for number, it in enumerate(parts) if it) or "''"
    )


def numbered_id(name: str) -> str:
    """Spring numbers the ids of checkboxes and radio buttons. A loop is shown once, so the number is 1."""
    return f"{name} ~ '1'"


def closing_brace(code: str, start: int) -> int:
    depth = 1
    for found in BRACE.finditer(code, start):
        if not (depth := depth + (found[0] == "{") - (found[0] == "}")):
            return found.start()
    return len(code)


def _respelt(code: str) -> str:
    parts, at = [], 0
    while found := LEXEME.search(code, at):
        parts.append(code[at : found.start()])
        at = found.end()
        if found["kind"]:
            end = closing_brace(code, at)
            parts.append(_simple(found["kind"], code[at:end].strip()))
            at = end + 1
        elif found["joined"] is not None:
            parts.append(_joined(found["joined"]))
        else:
            parts.append(found["string"] or SPELLING[found[0]])
    return "".join([*parts, code[at:]])


def _simple(kind: str, code: str) -> str:
    if kind == "$":
        found = GENERATED_ID.fullmatch(code)
        return f"({numbered_id(_respelt(found[1])) if found else with_ternaries(_respelt(code))})"
    if kind == "*":
        return f"{SELECTED}.{code}" if re.fullmatch(r"[\w.]+", code) else f"({with_ternaries(_respelt(code))})"
    if kind == "@" and re.fullmatch(r"[^\s$*{(|']+", code):
        return quoted(code)
    return {"#": "message({})|striptags", "@": "url({})", "~": "fragment({})"}[kind].format(quoted(code))


def _joined(text: str) -> str:
    parts, at = [], 0
    while found := OPENING.search(text, at):
        end = closing_brace(text, found.end())
        parts += [quoted(text[at : found.start()]), _simple(found[0][0], text[found.end() : end].strip())]
        at = end + 1
    return f"({' ~ '.join([*parts, quoted(text[at:])])})"


def assignments(code: str) -> dict[str, str]:
    sides = (split(it, "=") for it in split(code, ","))
    return {it[0].strip("'"): as_jinja("=".join(it[1:])) for it in sides if len(it) > 1}
