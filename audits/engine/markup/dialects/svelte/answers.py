import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import Local, Parts, Scope, block_locals, only_code
from audits.engine.markup.dialects.javascript.answers import SCRIPT_GLOBALS
from audits.engine.markup.dialects.jsx.answers import BracedExpressions
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

BLOCKS = re.compile(
    r"\{\s*(?:#(?:each\b[^\n]*?\sas\s|snippet\s+\w+\s*\()(?P<names>(?:\{[^{}]*\}|[^{}()])*)|/(?:each|snippet)\b)"
)
CODE = re.compile(r"<script\b.*?</script>|<style\b.*?</style>|\{(?:[^{}]|\{[^{}]*\})*\}|\slet:\w+", re.DOTALL)


class SvelteExpressions(BracedExpressions):
    built_in_names = SCRIPT_GLOBALS | words("$$props $$restProps")

    def locals_in(self, source: SourceText) -> list[Local]:
        return block_locals(BLOCKS.finditer(source.text))

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.start(), it[0]) for it in CODE.finditer(source.text) if not it[0].startswith("<style"))

    def has(self, name: str, scope: Scope) -> bool | None:
        """`$cart` is the value of the store `cart`."""
        return super().has(name.removeprefix("$") or name, scope) or super().has(name, scope)

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        quote = "" if only_code(parts) else quote
        return super().as_attribute(name, quote, parts, is_on_component)


EXPRESSIONS = SvelteExpressions()
