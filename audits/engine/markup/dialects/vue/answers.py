from audits.engine.markup.dialects.answers import Parts, only_code
from audits.engine.markup.dialects.javascript.answers import (
    SCRIPT_GLOBALS,
    ScriptExpressions,
    all_requoted,
    requoted,
    template_literal,
)
from audits.engine.markup.vocabulary import words


class VueExpressions(ScriptExpressions):
    built_in_names = SCRIPT_GLOBALS | words("$attrs $props $slots")

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        alone = only_code(parts)
        code = requoted(alone, quote) if alone else template_literal(all_requoted(parts, quote), quote)
        return f":{name}={quote}{code}{quote}"


EXPRESSIONS = VueExpressions()
