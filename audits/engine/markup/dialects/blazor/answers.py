import re

from audits.engine.markup.dialects.answers import (
    Code,
    Parts,
    only_code,
)
from audits.engine.markup.dialects.razor.answers import RazorExpressions
from audits.engine.markup.vocabulary import words


class BlazorExpressions(RazorExpressions):
    built_in_names = words("string nameof context")
    example_owner = "item"
    imports_file = "_Imports.razor"

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        if is_on_component and not only_code(parts):  # a component's attribute cannot mix text and code
            holes = (f"{{({it.text})}}" if isinstance(it, Code) else re.sub(r'["\\]', r"\\\g<0>", it) for it in parts)
            return f'{name}={quote}@($"{"".join(holes)}"){quote}'
        return super().as_attribute(name, quote, parts, is_on_component)


EXPRESSIONS = BlazorExpressions()
