import re

from audits.engine.markup.dialects.answers import Expressions, Local, Parts, block_locals
from audits.engine.markup.dialects.php.answers import PhpExpressions
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

LOOPS = re.compile(
    r"@for(?:each|else)\s*\([^\n]*?\sas\s+(?:\$\w+\s*=>\s*)?(?P<names>[^)\n]*)\)|@endfor(?:each|else)\b", re.IGNORECASE
)


class BladeExpressions(PhpExpressions):
    built_in_names = words("$loop")

    def locals_in(self, source: SourceText) -> list[Local]:
        return block_locals(LOOPS.finditer(source.text))

    def output(self, code: str, before: str, after: Parts) -> str:
        return Expressions.output(self, code, before, after)


EXPRESSIONS = BladeExpressions()
