"""Reads ERB as Jinja's tags. The markup is blanked out, and what is left is parsed as one Ruby program."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from audits.engine.markup.dialects.django.code import entries, literal, quoted
from audits.engine.markup.dialects.django.parser import HELPER, LAYOUT, Parsed
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.erb.code import arguments_of, as_jinja, call_without_block, operand
from audits.engine.markup.dialects.erb.forms import prefix_of
from audits.engine.markup.dialects.erb.helpers import HELPERS
from audits.engine.markup.dialects.grammars import Syntax, tree_of
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, Span

if TYPE_CHECKING:
    import tree_sitter

TAG = re.compile(r"<%(?!%)(?P<mark>={1,2}|-?#|-)?\s*+(?P<code>.*?)(?P<end>-?%>|\Z)", re.DOTALL)
CONDITIONS = {"if": "{}", "unless": "not {}", "if_modifier": "{}", "unless_modifier": "not {}"}
LOOPS = words("while until for")
LISTS = words("program then body_statement block_body begin do parenthesized_statements")
ASSIGNMENTS = words("assignment operator_assignment")
TRANSPARENT = words("cache cache_if content_for provide fields_for capture")


@cache
def _grammar() -> "tree_sitter.Language":
    import tree_sitter_ruby
    from tree_sitter import Language

    return Language(tree_sitter_ruby.language())


def parse_ruby(ruby: str, text: str) -> Syntax:
    """`ruby` is the `text` with its markup blanked out."""
    return Syntax(tree_of(ruby, _grammar()), text)


def parse_erb(source: SourceText) -> Parsed:
    return _Scanner(source).read()


class _Scanner(Stream):
    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        self._steps: list[tuple[int, Callable[[], None]]] = []
        self._printed: dict[int, tuple[Span, bool]] = {}  # by where its code starts: the tag, and whether it is raw
        self._yields: Counter[str] = Counter()

    def read(self) -> Parsed:
        text, at, ruby = self.source.text, 0, ""
        for tag in TAG.finditer(text):
            self._steps.append((tag.start() - 1, partial(self.markup, at, tag.start())))
            span, mark, at = self.source.span(*tag.span()), tag["mark"] or "", tag.end()
            if not tag["end"]:
                self._steps.append((tag.start(), partial(self.unreadable, "This tag is never closed.", span)))
            elif "#" not in mark:
                ruby += f"{' ' * (tag.start('code') - len(ruby))}{tag['code']}\n"
                self._printed |= {tag.start("code"): (span, mark == "==")} if "=" in mark else {}
        self._steps.append((len(text) + 1, partial(self.markup, at, len(text))))
        root = parse_ruby(ruby, text)
        for error in root.find("ERROR") if root.raw.has_error else ():
            self._later(error, partial(self.unreadable, "This Ruby could not be parsed.", self._span(error)))
        self._statement(root)
        for _, step in sorted(self._steps, key=lambda it: it[0]):
            step()
        return self.parsed()

    def _span(self, node: Syntax) -> Span:
        start = min(node.start, len(node.text) - 1)
        return self._printed[start][0] if start in self._printed else self.source.span(start, max(start + 1, node.end))

    def _later(self, node: Syntax, step: Callable[[], None], at: int | None = None) -> None:
        self._steps.append((node.start if at is None else at, step))

    def _tag(self, name: str, code: str, node: Syntax, at: int | None = None) -> None:
        self._later(node, partial(self.tag, name, code, self._span(node)), at)

    def _around(self, name: str, code: str, node: Syntax, *inner: Syntax | None) -> None:
        self._tag(name, code, node)
        for part in filter(None, inner):
            self._statement(part)
        self._tag(f"end{name}", "", node, node.end)

    def _statement(self, node: Syntax) -> None:
        kind, branches = node.kind, (node.get("consequence") or node.get("body"), node.get("alternative"))
        if node.start in self._printed and kind in ("if", "unless", "case") and "%>" not in node.code:
            self._print_result(node, node)
        if condition := node.get("condition"):
            self._forget_assigned(condition, node.start)
        if kind in CONDITIONS:
            self._around("if", CONDITIONS[kind].format(operand(node.get("condition"))), node, *branches)
        elif kind in ("elsif", "else"):
            self._tag("elif" if kind == "elsif" else "else", as_jinja(node.get("condition")), node)
            for part in filter(None, branches if kind == "elsif" else node.parts):
                self._statement(part)
        elif kind in ("case", "case_match"):
            self._case(node)
        elif kind in LOOPS:
            self._around("for", f"{node.code_of('pattern') or '_'} in repeats", node, node.get("body"))
        elif kind in LISTS and not (kind == "parenthesized_statements" and node.start in self._printed):
            for part in node.parts:
                self._statement(part)
        elif kind == "call" and (block := node.get("block")) and "%>" in block.code:
            self._block(node, block)
        elif node.start in self._printed:
            self._print(node)
        elif kind == "call" and node.code_of("method") == "concat" and not node.get("receiver"):
            self._later(node, partial(self.output, "".join(arguments_of(node)[:1]), self._span(node)))
        elif kind in ASSIGNMENTS:
            self._forget_assigned(node.get("right") or node, node.start)
            value = as_jinja(node.get("right")) if kind == "assignment" else "[]"
            self._tag("set", f"{as_jinja(node.get('left'))} = {value}", node)
            for call in node.find("call"):
                if (block := call.get("block")) and "%>" in block.code:
                    self._block(call, block)
        else:
            self._forget_assigned(node, node.start)

    def _forget_assigned(self, code: Syntax, at: int) -> None:
        """What is assigned in passing, as in a condition or a block, or added to with `<<`, is unknown from then on."""
        for change in [code] if code.code_of("operator") == "<<" else code.find(*ASSIGNMENTS):
            if (name := change.code_of("left")).isidentifier():
                self._tag("set", f"{name} = []", change, at)

    def _print_result(self, code: Syntax, printed: Syntax) -> None:
        self._printed |= dict.fromkeys((it.start for it in _results(code)), self._printed[printed.start])

    def _case(self, node: Syntax) -> None:
        subject = node.get("value")
        self._tag("if", "False", node)
        for part in node.parts:
            if part.kind in ("when", "in_clause"):
                tests = [operand(it.parts[0]) for it in part.parts if it.kind == "pattern" and it.parts] or ["pattern"]
                self._tag("elif", " or ".join(f"{operand(subject)} == {it}" if subject else it for it in tests), part)
            if inner := part if part.kind == "else" else part.get("body"):
                self._statement(inner)
        self._tag("endif", "", node, node.end)

    def _print(self, node: Syntax) -> None:
        if node.code_of("method") == "render" and (partial_view := _rendered(arguments_of(node))):
            self._tag("include", partial_view, node)
        elif (block := node.get("block")) and call_without_block(node).partition("(")[0] in HELPERS:
            self._print_result(block.get("body") or block, node)
            self._block(node, block)
        else:
            self._later(node, partial(self.output, as_jinja(node), *self._printed[node.start]))

    def _block(self, call: Syntax, block: Syntax) -> None:
        method, given = call.code_of("method"), arguments_of(call)
        names = [it.code for it in parameters.find("identifier")] if (parameters := block.get("parameters")) else []
        if method in TRANSPARENT:
            name, code = "with", ""
        elif call.start not in self._printed:
            items = operand(receiver) if (receiver := call.get("receiver")) else "repeats"
            name, code = "for", f"{', '.join(names) or '_'} in {items}"
        elif method == "render" and (layout := _rendered(given)):
            name, code = LAYOUT, layout
        else:
            name, code = HELPER, call_without_block(call)
        self._tag(name, code, call)
        for parameter in names if name != "for" else ():
            self._tag("set", f"{parameter} = {prefix_of(method, given) or self._yielded(parameter, call)}", call)
        if body := block.get("body"):
            self._statement(body)
        self._tag(f"end{name}", "", call, call.end)

    def _yielded(self, parameter: str, call: Syntax) -> str:
        """Named by what it is made for, such as a form's model. A name from its place would change fingerprints."""
        given = arguments_of(call)
        named = entries(given[0]) if given else None
        subject = given[:1] if named is None else [named[it] for it in ("model", "scope", "namespace") if it in named]
        code = ", ".join([quoted(parameter), as_jinja(call.get("receiver")), *subject])
        self._yields[code] += 1
        return f"block_argument({code}, {self._yields[code]})"


def _results(node: Syntax) -> Iterator[Syntax]:
    """The expressions whose value may be that of the whole."""
    if node.kind in LISTS or node.kind == "else":
        inner = node.parts[-1:]
    elif node.kind in (*CONDITIONS, "elsif", "when"):
        inner = list(filter(None, map(node.get, ("consequence", "body", "alternative"))))
    elif node.kind == "case":
        inner = [it for it in node.parts if it.kind in ("when", "else")]
    else:
        inner = []
        yield node
    for part in inner:
        yield from _results(part)


def _rendered(given: list[str]) -> str | None:
    """The partial that `render` names, `with` its locals. None for a record, a collection or a component."""
    named = entries(given[0]) if given else None
    name = literal(named.get("partial") or named.get("layout") or "" if named else given[0] if given else "")
    if not name:
        return None
    folder, _, last = name.rpartition("/")
    passed = named.get("locals", "{}") if named else "".join(given[1:2]) or "{}"
    return f"{quoted(f'{folder}/_{last}'.lstrip('/'))} with {passed}"
