import re
from collections.abc import Iterator

from audits.engine.markup.dialects.answers import Local, Malformed, Names, Parts, Scope, ServerExpressions, split_at
from audits.engine.markup.dialects.erb.scanner import TAG, parse_ruby
from audits.engine.markup.dialects.grammars import Syntax
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

OUTPUT = re.compile(r"<%=(?!=)(.*?)-?%>")
NODES = words(
    """identifier instance_variable constant scope_resolution call argument_list element_reference string string_content
    interpolation simple_symbol hash_key_symbol pair hash array integer float true false nil binary unary conditional
    parenthesized_statements"""
)


class ErbExpressions(ServerExpressions):
    def names_in(self, code: str) -> Names:
        root = parse_ruby(code, code)
        if root.raw.has_error or "%>" in code or [it.code for it in root.parts] != [code]:
            raise Malformed
        nodes = list(root.parts[0].walk())
        if any(it.kind not in NODES or _may_be_words(it) for it in nodes):
            raise Malformed
        methods = {method.start for it in nodes if it.kind == "call" and (method := it.get("method"))}
        variables = (it for it in nodes if it.kind in ("identifier", "instance_variable"))
        return Names([it.code for it in variables if it.start not in methods], [])

    def locals_in(self, source: SourceText) -> list[Local]:
        ruby = ""
        for at, code in self.code_in(source):
            ruby += f"{' ' * (at - len(ruby))}{code}\n"
        blocks = (it for it in parse_ruby(ruby, source.text).walk() if it.kind in ("block", "do_block", "for"))
        return [
            Local(name.code, source.text.rfind("<%", 0, block.start), block.end)
            for block in blocks
            if (declared := block.get("parameters") or block.get("pattern"))
            for name in declared.find("identifier")
        ]

    def code_in(self, source: SourceText) -> Iterator[tuple[int, str]]:
        return ((it.start("code"), it["code"]) for it in TAG.finditer(source.text) if "#" not in (it["mark"] or ""))

    def has(self, name: str, scope: Scope) -> bool | None:
        if name.startswith("@"):
            return any(re.search(rf"{name}\b", code) for _, code in self.code_in(scope.source)) or None
        return super().has(name, scope)

    def marked_parts(self, answer: str) -> Parts:
        return split_at(OUTPUT, answer)

    def output(self, code: str, before: str, after: Parts) -> str:
        return f"<%= {code} %>"


def _may_be_words(node: Syntax) -> bool:
    """Ruby reads `the name` as a call."""
    return node.kind == "argument_list" and node.code[:1].isalpha()


EXPRESSIONS = ErbExpressions()
