from audits.engine.markup.dialects.answers import Malformed, Names
from audits.engine.markup.dialects.django.code import LEXEME
from audits.engine.markup.dialects.jinja.answers import JinjaExpressions
from audits.engine.markup.dialects.twig.code import as_jinja


class TwigExpressions(JinjaExpressions):
    built_in_filters = JinjaExpressions.built_in_filters | {"translated"}

    def names_in(self, code: str) -> Names:
        """Twig writes `b ? a : c`, and cannot parse `a if b else c`."""
        if "if" in LEXEME.findall(code):
            raise Malformed
        return super().names_in(as_jinja(code))


EXPRESSIONS = TwigExpressions()
