import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import (
    BadExpression,
    Code,
    Malformed,
    Names,
    Parts,
    closing_brace,
    outside_strings,
)
from audits.engine.markup.dialects.javascript.answers import ScriptExpressions, script_names
from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.code_scanner import CodeScanner
from audits.engine.markup.dialects.razor.cursor import Cursor
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, decode
from audits.engine.workspace import folders_above

BRACED_CODE = re.compile(r"@(?:code|functions)?\s*\{")
RAZOR_CODE = re.compile(r"""@[^<\n@]*|Context="\w+"|\bvar\s+\w+""")


class RazorExpressions(ScriptExpressions):
    built_in_names = words("string nameof Model ViewBag ViewData User")
    example_owner = "Model"
    example_member = "Name"
    imports_file = "_ViewImports.cshtml"

    def names_in(self, code: str) -> Names:
        """Without its strings, as much of C# as gives a value reads as TypeScript."""
        try:
            plain = re.sub(r"\bawait\s", "", "".join(_without_strings(code)))
        except csharp.Broken:
            raise Malformed from None
        if re.search(r"['`$@]|[=!]==", plain):
            raise Malformed
        return script_names(plain.translate(str.maketrans("[]", "()")))  # an indexer takes several arguments

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        text = source.text
        yield from ((it.start(), it[0]) for it in RAZOR_CODE.finditer(text))
        yield from ((it.start(), text[it.end() : closing_brace(text, it.end())]) for it in BRACED_CODE.finditer(text))

    def companions(self, path: str) -> list[str]:
        return [f"{path}.cs", *(f"{it}/{self.imports_file}".lstrip("/") for it in folders_above(path))]

    def marked_parts(self, answer: str) -> Parts:
        return _split(answer) if "@" in outside_strings(answer) else [Code(answer)]

    def output(self, code: str, before: str, after: Parts) -> str:
        """Without brackets, where Razor would find its end and not take it for an email address."""
        following = after[0] if after and isinstance(after[0], str) else "x" * len(after)
        is_plain = _split(f"@{code}{following}")[1] == Code(code) and not before[-1:].isalnum()
        return f"@{code}" if is_plain else f"@({code})"


def _split(answer: str) -> Parts:
    cursor, parts = Cursor(decode(answer.encode())), Parts()
    try:
        while (at := answer.find("@", cursor.at)) >= 0:
            parts.append(answer[cursor.at : at])
            cursor.at = at + 1
            found = CodeScanner(cursor, list).expression()
            parts.append(Code(found.code) if found else "@")
    except csharp.Broken as error:
        raise BadExpression(f"“{answer}” cannot be read. {error}") from None
    return [*parts, answer[cursor.at :]]


def _without_strings(code: str) -> Iterator[str]:
    position = 0
    while lexeme := csharp.LEXEME.search(code, position):
        end = csharp.end_of_lexeme(code, lexeme)
        written = code[lexeme.start() : end]
        yield code[position : lexeme.start()]
        if (parts := csharp.string_parts(written)) is not None:
            holes = (csharp.split(it.code, ":")[0] for it in parts if isinstance(it, csharp.Hole))
            yield "(" + " + ".join(['""', *("".join(_without_strings(it)) for it in holes)]) + ")"
        else:
            yield '""' if re.fullmatch(r"'.'", written) else written
        position = end
    yield code[position:]


EXPRESSIONS = RazorExpressions()
