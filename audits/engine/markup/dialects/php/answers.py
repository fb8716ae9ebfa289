import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import Local, Malformed, Names, Parts, ServerExpressions, split_at
from audits.engine.markup.dialects.grammars import Syntax, tree_of
from audits.engine.markup.dialects.php.code import MEMBERS, METHODS, callee_of, grammar, parse_code
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

ECHO = re.compile(r"<\?(?:=|php\s+echo\b)(.*?);?\s*\?>")
ESCAPING = words("htmlspecialchars htmlentities esc_attr esc_attr__ esc_attr_x esc_html esc_html__ esc_html_x")
NODES = (MEMBERS | METHODS) | words(
    """variable_name name subscript_expression function_call_expression arguments argument string encapsed_string
    string_content integer float boolean null binary_expression unary_op_expression conditional_expression
    parenthesized_expression class_constant_access_expression array_creation_expression array_element_initializer"""
)


class PhpExpressions(ServerExpressions):
    example_owner = "$item"
    accessor = "->"

    def names_in(self, code: str) -> Names:
        expression = _parsed(code)
        nodes = list(expression.walk())
        # A bare word would be a constant, and is far likelier a variable that lacks its `$`.
        operands = (it for node in nodes if node.kind == "binary_expression" for it in node.parts)
        if any(it.kind not in NODES for it in nodes) or any(it.kind == "name" for it in (expression, *operands)):
            raise Malformed
        return Names([it.code for it in expression.find("variable_name")], [])

    def locals_in(self, source: SourceText) -> list[Local]:
        root = Syntax(tree_of(source.text, grammar()), source.text)
        loops = (it for it in root.walk() if it.kind == "foreach_statement" and len(it.parts) > 1)
        return [
            Local(name.code, loop.start, loop.end)
            for loop in loops
            for name in list(loop.parts[1].find("variable_name"))[::-1]  # the value before its key
        ]

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.start(), it[0]) for it in re.finditer(r"\$\w+", source.text))

    def marked_parts(self, answer: str) -> Parts:
        return split_at(ECHO, answer)

    def output(self, code: str, before: str, after: Parts) -> str:
        return f"<?= {code} ?>" if callee_of(_parsed(code)) in ESCAPING else f"<?= htmlspecialchars({code}) ?>"

    def as_attribute(self, name: str, quote: str, parts: Parts, is_on_component: bool) -> str:
        """Before PHP 8.1, htmlspecialchars leaves single quotes as they are."""
        return super().as_attribute(name, '"', parts, is_on_component)


def _parsed(code: str) -> Syntax:
    root = parse_code(code, 0, len(code))
    statements = [it for it in root.parts if it.kind != "php_tag"]
    if root.raw.has_error or "?>" in code or [it.kind for it in statements] != ["expression_statement"]:
        raise Malformed
    if (expression := statements[0].parts[0]).code != code:  # a comment follows
        raise Malformed
    return expression


EXPRESSIONS = PhpExpressions()
