import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import Local, Malformed, Names, Parts, ServerExpressions, block_locals
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

TEXT = r"""'[^']*'|"[^"]*\""""
WORD = r"[A-Za-z_][\w-]*\??"
VALUE = rf"(?:{TEXT}|-?\d+(?:\.\d+)?|{WORD}(?:\.{WORD}|\[(?:{TEXT}|-?\d+|{WORD}(?:\.{WORD})*)\])*)"
ARGUMENT = rf"(?:{WORD}\s*:\s*)?{VALUE}"
EXPRESSION = re.compile(rf"{VALUE}(?:\s*\|\s*\w+(?:\s*:\s*{ARGUMENT}(?:\s*,\s*{ARGUMENT})*)?)*")
VARIABLE = re.compile(r"(?<![\w.-])[A-Za-z_][\w-]*+(?!\s*:)")
FILTER = re.compile(r"\|\s*(\w+)")
LOOPS = re.compile(r"\{%-?\s*(?:(?:for|tablerow)\s+(?P<names>\w+)\s+in\b|end(?:for|tablerow)\b)")
CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


class LiquidExpressions(ServerExpressions):
    built_in_names = words("forloop nil")
    built_in_filters = words(
        """append capitalize date default downcase escape escape_once first join last minus plus prepend remove replace
        size strip strip_html truncate truncatewords upcase"""
    )
    example_member = "title"

    def names_in(self, code: str) -> Names:
        if not EXPRESSION.fullmatch(code):
            raise Malformed
        code = re.sub(TEXT, "''", code)
        return Names(VARIABLE.findall(FILTER.sub("|", code)), FILTER.findall(code))

    def locals_in(self, source: SourceText) -> list[Local]:
        return block_locals(LOOPS.finditer(source.text))

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.start(), it[0]) for it in CODE.finditer(source.text))

    def output(self, code: str, before: str, after: Parts) -> str:
        """Liquid escapes nothing by itself, but Shopify's `t` does."""
        last = "".join(FILTER.findall(re.sub(TEXT, "''", code))[-1:])
        escaping = "" if last in ("escape", "escape_once") else " | escape_once" if last == "t" else " | escape"
        return f"{{{{ {code}{escaping} }}}}"


EXPRESSIONS = LiquidExpressions()
