"""Reads PHP's statements as Jinja's tags, and what they echo as markup and values."""

import re
from collections.abc import Callable
from functools import partial

from audits.engine.markup.dialects.django.code import dictionary, quoted
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.django.switches import Case, branches_of
from audits.engine.markup.dialects.grammars import Syntax
from audits.engine.markup.dialects.php.code import (
    METHODS,
    STRINGS,
    arguments_of,
    as_jinja,
    bare,
    callee_of,
    string_parts,
)
from audits.engine.markup.dialects.php.wordpress import template_named
from audits.engine.markup.vocabulary import words
from audits.engine.source import Span

LOOPS = words("foreach_statement for_statement while_statement do_statement")
FUNCTIONS = words("function_definition method_declaration anonymous_function")
INCLUDES = words("include_expression include_once_expression require_expression require_once_expression")
CALLS = METHODS | {"function_call_expression", "match_expression"}
ASSIGNMENTS = words("assignment_expression augmented_assignment_expression reference_assignment_expression")
GUARDS = {"&&": "{}", "and": "{}", "||": "not ({})", "or": "not ({})"}
# What another function writes is unknown markup, which casts doubt on the findings beside it.
SILENT = re.compile(r"define|unset|the_post|(?:add|remove|register|set|setup|wp_(?:enqueue|register|reset)|ob)_\w+")
NOT_SPACE = re.compile(r"\S|\Z")
PLACEHOLDER = re.compile(r"%%|%(?:(\d+)\$)?[-+ 0-9.]*[sdfu]")
SYNTAX_ERROR = "This PHP could not be parsed."


class Statements:
    """The grammar hangs text on the nearest node, so each step is noted at its offset, and then run in order."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._steps: list[tuple[int, Callable[[], None]]] = []
        self._echoed: set[int] = set()

    def read(self, root: Syntax) -> None:
        self._steps = []
        for found in root.find("text", "php_tag"):
            if found.kind == "text":
                self._text(found)
            elif found.code == "<?=":
                self._echoed.add(next(NOT_SPACE.finditer(root.text, found.end)).start())
        for error in root.find("ERROR") if root.raw.has_error else ():
            self._steps.append((error.start, partial(self.stream.unreadable, SYNTAX_ERROR, self._span(error))))
        self._statement(root)
        for _, step in sorted(self._steps, key=lambda it: it[0]):
            step()

    def echo(self, node: Syntax, is_raw: bool = True) -> None:
        node = bare(node)
        if node.kind == "sequence_expression" or (node.kind == "binary_expression" and node.code_of("operator") == "."):
            for part in node.parts:
                self.echo(part, is_raw)
        elif node.kind in STRINGS and is_raw:
            for part, text in string_parts(node):
                self.echo(part) if text is None else self.stream.generated(text, self._span(part))
        elif not (callee_of(node) == "sprintf" and is_raw and self._formatted(node)):
            self.stream.output(as_jinja(node), self._span(node), is_raw)

    def _text(self, text: Syntax) -> None:
        """The grammar leaves out the white space that it begins with."""
        start = text.start
        while start and text.text[start - 1].isspace():
            start -= 1
        self._steps.append((text.start, partial(self.stream.markup, start, text.end)))

    def _span(self, node: Syntax) -> Span:
        start = min(node.start, len(node.text) - 1)
        return self.stream.source.span(start, max(node.end, start + 1))

    def _tag(self, name: str, code: str, node: Syntax, at: int | None = None) -> None:
        self._steps.append((node.start if at is None else at, partial(self.stream.tag, name, code, self._span(node))))

    def _around(self, name: str, code: str, node: Syntax) -> None:
        self._tag(name, code, node)
        for part in filter(None, [node.get("body")] if node.kind in FUNCTIONS else node.parts):
            self._statement(part)
        self._tag(f"end{name}", "", node, node.end)

    def _statement(self, node: Syntax) -> None:
        kind = node.kind
        for header in filter(None, map(node.get, ("initialize", "condition", "update"))):
            self._forget_assigned(header, node.start)
        if kind == "if_statement":
            self._around("if", as_jinja(node.get("condition")), node)
        elif kind in LOOPS:
            self._around("for", loop_of(node), node)
        elif kind in FUNCTIONS:
            self._around("macro", _signature(node), node)
        elif kind == "switch_statement":
            self._switch(node)
        elif kind == "echo_statement" or (kind == "expression_statement" and node.start in self._echoed):
            self._steps += [(node.start, partial(self.echo, it)) for it in node.parts]
        elif kind == "expression_statement" and node.parts:
            self._effect(bare(node.parts[0]))
        else:
            if kind in ("else_if_clause", "else_clause"):
                condition = node.get("condition")
                self._tag("elif" if condition else "else", as_jinja(condition) if condition else "", node)
            for part in node.parts if kind not in ("text", "ERROR") else ():
                self._statement(part)

    def _switch(self, node: Syntax) -> None:
        subject, body = as_jinja(node.get("condition")), node.get("body")
        self._tag("if", "False", node)
        written = [it for it in (body.parts if body else ()) if it.kind in ("case_statement", "default_statement")]
        for case, tag in zip(written, branches_of(subject, list(map(_case, written))), strict=True):
            self._tag(*tag, case)
            self._statement(case)
        self._tag("endif", "", node, node.end)

    def _effect(self, node: Syntax) -> None:
        if node.kind == "conditional_expression" or node.code_of("operator").lower() in GUARDS:
            self._guarded(node)
            return
        name = callee_of(node)
        for part in node.parts if node.kind in ASSIGNMENTS else [node]:
            self._forget_assigned(part, node.start)
        if node.kind in ASSIGNMENTS:
            self._tag("set", _assignment(node), node)
        elif node.kind == "print_intrinsic":
            self._steps += [(node.start, partial(self.echo, it)) for it in node.parts]
        elif node.kind in INCLUDES and node.parts:
            self._tag("include", _path_in(node.parts[0]), node)
        elif template := template_named(name, list(map(as_jinja, arguments_of(node)))):
            self._tag("include", f"{template[0]} with {dictionary({'args': template[1]})}", node)
        elif node.kind in CALLS and not SILENT.fullmatch(name or node.code_of("name")):
            self._steps.append((node.start, partial(self._call, node)))
        for function in node.find("anonymous_function"):
            self._statement(function)

    def _guarded(self, node: Syntax) -> None:
        """`a ? b() : c()` and `a && b()` as statements."""
        condition = node.get("condition") or node.get("left")
        self._forget_assigned(condition or node, node.start)
        self._tag("if", GUARDS.get(node.code_of("operator").lower(), "{}").format(as_jinja(condition)), node)
        if chosen := node.get("body") or node.get("right"):
            self._effect(bare(chosen))
        if other := node.get("alternative"):
            self._tag("else", "", other)
            self._effect(bare(other))
        self._tag("endif", "", node, node.end)

    def _forget_assigned(self, code: Syntax, at: int) -> None:
        """What an expression assigns in passing, as in `if ($a = b())` or `$a++`, is unknown from then on."""
        for change in code.find(*ASSIGNMENTS, "update_expression", "anonymous_function"):
            if change.kind != "anonymous_function" and (name := next(change.find("variable_name"), None)):
                self._tag("set", f"{name.code[1:]} = []", change, at)
                if value := change.get("right"):
                    self._forget_assigned(value, at)

    def _call(self, node: Syntax) -> None:
        if not (callee_of(node) == "printf" and self._formatted(node)):
            self.stream.output(as_jinja(node), self._span(node))

    def _formatted(self, call: Syntax) -> bool:
        """Writes what `printf` would, if its pattern is a plain string."""
        pattern, *given = arguments_of(call) or [call]
        parts = list(string_parts(pattern)) if pattern.kind in STRINGS else []
        if not parts or any(text is None for _, text in parts):
            return False
        text, span, at, following = "".join(it or "" for _, it in parts), self._span(pattern), 0, iter(given)
        for found in PLACEHOLDER.finditer(text):
            self.stream.generated(text[at : found.start()] + "%" * (found[0] == "%%"), span)
            numbered = iter(given[int(found[1][:4]) - 1 :]) if found[1] else following
            if found[0] != "%%" and (value := next(numbered, None)):
                self.echo(value)
            at = found.end()
        self.stream.generated(text[at:], span)
        return True


def _case(node: Syntax) -> Case:
    value = node.get("value")
    return Case(as_jinja(value) if value else None, falls_through=len(node.parts) == bool(value))


def loop_of(node: Syntax) -> str:
    if node.kind != "foreach_statement" or len(node.parts) < 2:
        return "_ in repeats"
    names = [it.code[1:] for it in node.parts[1].find("variable_name")]
    return f"{', '.join(names) or '_'} in ({as_jinja(node.parts[0])})"


def _signature(function: Syntax) -> str:
    given = parameters.parts if (parameters := function.get("parameters")) else []
    listed = ", ".join(f"{it.code_of('name').lstrip('&$')}={as_jinja(it.get('default_value'))}" for it in given)
    name = function.code_of("name") if function.kind == "function_definition" else f"method{function.start}"
    return f"{name}({listed})"


def _assignment(node: Syntax) -> str:
    left, value = node.get("left"), as_jinja(node.get("right"))
    names = [it.code[1:] for it in left.find("variable_name")] if left else []
    if not (left and left.kind == "variable_name" and node.code_of("operator") in ("", ".=")):
        return f"{', '.join(names if left and left.kind == 'list_literal' else names[:1])} = []"  # so it is unknown
    return f"{names[0]} = {names[0]} ~ ({value})" if node.code_of("operator") else f"{names[0]} = {value}"


def _path_in(node: Syntax) -> str:
    """What stands before a path's last literal is taken to be the app's folder."""
    node = bare(node)
    last = bare(node.parts[-1]) if node.kind == "binary_expression" else node
    texts = [text for _, text in string_parts(last)] if last.kind in STRINGS else [None]
    path = "".join(it or "" for it in texts)
    return as_jinja(node) if None in texts or path.startswith(".php") else quoted(path.lstrip("/"))
