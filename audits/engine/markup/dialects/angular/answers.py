import re

from audits.engine.markup.dialects.angular.expressions import without_pipe_arguments
from audits.engine.markup.dialects.answers import (
    BadExpression,
    Malformed,
    Names,
    Parts,
    Scope,
    only_code,
)
from audits.engine.markup.dialects.django.code import split
from audits.engine.markup.dialects.javascript.answers import (
    ScriptExpressions,
    all_requoted,
    node_at,
    requoted,
    script_names,
)
from audits.engine.markup.vocabulary import words

PROPERTIES = ("alt", "title", "value", "lang", "placeholder")  # Angular binds any other as `attr.name`


class AngularExpressions(ScriptExpressions):
    built_in_names = words("$any $index $count $first $last $even $odd")

    def names_in(self, code: str) -> Names:
        readable = without_pipe_arguments(code)
        variables, pipes = script_names(code, readable)
        for blanked in re.finditer(r"(?<!\|)\|(_+)", readable):
            for pipe in split(code[blanked.start(1) : blanked.end()], "|"):
                name, *arguments = split(pipe, ":")
                if not name.isidentifier() or not all(arguments):
                    raise Malformed
                pipes.append(name)
                variables += script_names(f"_({', '.join(arguments)})").variables
        return Names(variables, pipes)

    def companions(self, path: str) -> list[str]:
        return [f"{path.rpartition('.')[0]}.ts"]

    def is_closed(self, name: str, companions: list[str]) -> bool:
        return bool(companions) and super().is_closed(name, companions)

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        name = name if name in PROPERTIES else f"attr.{name}"
        if alone := only_code(parts):
            return f"[{name}]={quote}{requoted(alone, quote)}{quote}"
        return super().as_attribute(name, quote, all_requoted(parts, quote), is_on_component)

    def check_place(self, scope: Scope, before: str, after: str) -> None:
        if scope.source.path.endswith(".ts"):
            place = node_at(scope.source, scope.at, scope.workspace)
            strings = (it for it in (place, *place.ancestors()) if it.kind in ("string", "template_string"))
            quote = next((it.code[0] for it in strings), "`")
            if after.count(quote) > before.count(quote) or "${" in after:
                raise BadExpression(
                    f"This template is a string in a script, which {quote} in the expression would end."
                )


EXPRESSIONS = AngularExpressions()
