"""As much of C# as it takes to find where an expression ends, and to take a short one apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_DEPTH = 20

STRING_START = r"""(?:\$+@?|@\$?)?\""""
# What hides brackets, and the brackets themselves.
LEXEME = re.compile(rf"""(?<!\$){STRING_START}|'(?:[^'\\\r\n]|\\[^\r\n]\w{{0,8}})'|//[^\r\n]*|/\*|[()\[\]{{}}]""")
OPENING_QUOTE = re.compile(r"""([$@]*)("{3,}|")""")
IN_STRING = re.compile(r'\\.|""|\{\{|["{\r\n]', re.DOTALL)
IN_VERBATIM_STRING = re.compile(r'""|\{\{|["{]')
ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
GENERIC_ARGUMENTS = re.compile(r"(?<=\w)<[\w\s,.?]+>(?=\s*[({])")
CALLEE = re.compile(r"(?:await\s+)?([\w.]+)(?:<[\w\s,.?]+>)?\s*\(")
NAMED_ARGUMENT = re.compile(r"(\w+)\s*:(?!:)\s*(.+)", re.DOTALL)


class Broken(Exception):
    """The text cannot be Razor. The message is a sentence for the report."""


class Hole(NamedTuple):
    """An expression in an interpolated string."""

    code: str


class Call(NamedTuple):
    callee: str
    arguments: list[str]
    named: dict[str, str]


def end_of_lexeme(text: str, lexeme: re.Match[str], depth: int = 0) -> int:
    if lexeme[0] == "/*":
        return end_of(text, "*/", lexeme.end(), "A comment")
    return _string_at(text, lexeme.start(), depth)[0] if lexeme[0][-1] == '"' and lexeme[0][0] != "/" else lexeme.end()


def end_of(text: str, closing: str, start: int, what: str) -> int:
    found = text.find(closing, start)
    if found < 0:
        raise Broken(f"{what} is never closed.")
    return found + len(closing)


def end_of_brackets(text: str, start: int, depth: int = 0) -> int:
    """`start` is at an opening bracket."""
    level, position = 0, start
    while lexeme := LEXEME.search(text, position):
        position = end_of_lexeme(text, lexeme, depth)
        level += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
        if level == 0:
            return position
    raise Broken("A bracket is never closed.")


def outline(code: str) -> str:
    """The code with all that strings, comments and brackets hold blanked out, so that operators can be found."""
    parts, position = [], 0
    while lexeme := LEXEME.search(code, position):
        end = end_of_brackets(code, lexeme.start()) if lexeme[0] in "([{" else end_of_lexeme(code, lexeme)
        length = end - lexeme.start()
        blank = " " * length if lexeme[0][0] == "/" else f"{lexeme[0][0]}{'_' * length}"[: length - 1] + code[end - 1]
        parts += [code[position : lexeme.start()], blank]
        position = end
    return GENERIC_ARGUMENTS.sub(lambda found: "_" * len(found[0]), "".join([*parts, code[position:]]))


def split(code: str, operator: str) -> list[str]:
    parts, position = [], 0
    for part in outline(code).split(operator):
        parts.append(code[position : position + len(part)].strip())
        position += len(part) + len(operator)
    return parts


def unbracketed(code: str) -> str:
    code = code.strip()
    for _ in range(MAX_DEPTH):
        if not code.startswith("(") or end_of_brackets(code, 0) != len(code):
            break
        code = code[1:-1].strip()
    return code


def conditional(code: str) -> tuple[str, str, str] | None:
    """The three parts of `a ? b : c`."""
    question, level = None, 0
    for mark in re.finditer(r"(?<!\?)\?(?![?.\[])|(?<!:):(?!:)", outline(code)):
        question = mark.start() if question is None and mark[0] == "?" else question
        level += 1 if mark[0] == "?" else -1
        if level == 0 and question is not None:
            return code[:question].strip(), code[question + 1 : mark.start()].strip(), code[mark.end() :].strip()
    return None


def call_of(code: str) -> Call | None:
    """None unless the whole expression is one call."""
    callee = CALLEE.match(code)
    if not callee or end_of_brackets(code, callee.end() - 1) != len(code):
        return None
    arguments = [it for it in split(code[callee.end() : -1], ",") if it]
    named = {found[1]: found[2] for found in map(NAMED_ARGUMENT.fullmatch, arguments) if found}
    return Call(callee[1], [it for it in arguments if not NAMED_ARGUMENT.fullmatch(it)], named)


def string_parts(code: str) -> list[str | Hole] | None:
    """None unless the whole expression is one string."""
    if code in ("string.Empty", "String.Empty"):
        return []
    if not re.match(STRING_START, code):
        return None
    end, parts = _string_at(code, 0, 0)
    return parts if end == len(code) else None


def literal(code: str) -> str | None:
    parts = string_parts(code)
    return None if parts is None or any(isinstance(it, Hole) for it in parts) else "".join(map(str, parts))


def members(code: str) -> Iterator[tuple[str | None, str]]:
    """The names and values in `new { a = 1 }` or a dictionary's initialiser. A name that is computed is None."""
    start = outline(code).find("{")
    for member in filter(None, split(code[start + 1 : -1], ",")):
        name, *value = split(member[1:-1], ",") if member[0] == "{" else split(member, "=")
        if member[0] in "{[":
            yield literal(name.strip("[] ")), "=".join(value)
        else:
            yield name.rpartition(".")[2].lstrip("@").replace("_", "-"), "=".join(value) or name


def _string_at(text: str, start: int, depth: int) -> tuple[int, list[str | Hole]]:
    opening = OPENING_QUOTE.match(text, start)
    if not opening or depth > MAX_DEPTH:
        raise Broken("A string cannot be read.")
    is_verbatim, has_holes = "@" in opening[1], "$" in opening[1]
    if len(opening[2]) > 1 and not is_verbatim:
        end = end_of(text, opening[2], opening.end(), "A string")
        return end, [Hole(text[start:end]) if has_holes else text[opening.end() : end - len(opening[2])]]

    parts: list[str | Hole] = []
    position = plain = opening.end(1) + 1
    while (mark := (IN_VERBATIM_STRING if is_verbatim else IN_STRING).search(text, position)) and mark[0] not in "\r\n":
        position = mark.end()
        is_end = mark[0] == '"' or (mark[0] == '""' and not is_verbatim)
        if is_end or (mark[0] == "{" and has_holes):
            written = text[plain : mark.start()]
            parts.append(written.replace('""', '"') if is_verbatim else ESCAPE.sub(_unescaped, written))
            if is_end:
                return mark.start() + 1, parts
            position = plain = end_of_brackets(text, mark.start(), depth + 1)
            parts.append(Hole(text[mark.end() : position - 1]))
    raise Broken("A string is never closed.")


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[1]) > 1:
        return chr(int(escape[1][1:], 16)).encode(errors="replace").decode()
    return " " if escape[1] in "nrt" else escape[1]
