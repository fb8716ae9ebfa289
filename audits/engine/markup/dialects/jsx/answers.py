import re

from audits.engine.markup.dialects.answers import (
    NAME,
    BadExpression,
    Code,
    Local,
    Parts,
    Scope,
    only_code,
    outside_strings,
)
from audits.engine.markup.dialects.javascript.answers import (
    SCRIPT_GLOBALS,
    ScriptExpressions,
    node_at,
    template_literal,
)
from audits.engine.markup.dialects.javascript.modules import module_of
from audits.engine.markup.dialects.javascript.scopes import SCOPES, declared_in
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS
from audits.engine.markup.dialects.razor.csharp import Broken, end_of_brackets
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText


class BracedExpressions(ScriptExpressions):
    """For a language that writes `{code}`."""

    def marked_parts(self, answer: str) -> Parts:
        if not re.match(r"[^(]*\{", outside_strings(answer)):
            return [Code(answer)]
        parts, end = Parts(), 0
        try:
            while (at := answer.find("{", end)) >= 0:
                parts.append(answer[end:at])
                end = end_of_brackets(answer, at)
                parts.append(Code(answer[at + 1 : end - 1].strip()))
        except Broken as error:
            raise BadExpression(f"“{answer}” cannot be read. {error}") from None
        return [*parts, answer[end:]]

    def output(self, code: str, before: str, after: Parts) -> str:
        return f"{{{code}}}"


class JsxExpressions(BracedExpressions):
    built_in_names = SCRIPT_GLOBALS | words("window document location process")

    def locals_in(self, source: SourceText) -> list[Local]:
        """The parameters of callbacks, as in `products.map((p) => …)`."""
        callbacks = (
            it
            for it in module_of(source).walk()
            if it.kind in FUNCTIONS and it.parent and it.parent.kind == "arguments"
        )
        return [
            Local(name.code, callback.start, callback.end)
            for callback in callbacks
            for name in (callback.get("parameter") or callback["parameters"]).walk(
                lambda it: it.kind != "type_annotation"
            )
            if name.kind in ("identifier", "shorthand_property_identifier_pattern")
        ]

    def has(self, name: str, scope: Scope) -> bool | None:
        place = node_at(scope.source, scope.at, scope.workspace)
        if any(name in declared_in(it) for it in place.ancestors() if it.kind in SCOPES):
            return True
        imports = (it for it in scope.workspace.scan(scope.source, module_of).parts if it.kind == "import_statement")
        if any(name in NAME.findall(it.code.rpartition("from")[0]) for it in imports):
            return True
        return None if name[0].isupper() and all(it.name != name for it in scope.locals) else False

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        return f"{name}={{{only_code(parts) or template_literal(parts)}}}"


EXPRESSIONS = JsxExpressions()
