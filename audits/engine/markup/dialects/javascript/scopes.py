"""Where a name is declared, and whether anything changes it afterwards."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.vocabulary import words

if TYPE_CHECKING:
    import tree_sitter

BLOCKS = words("program statement_block switch_case switch_default")
SCOPES = BLOCKS | FUNCTIONS | words("for_in_statement for_statement catch_clause")
NAMED_DECLARATIONS = words("function_declaration class_declaration abstract_class_declaration")
CHANGES = """
    (assignment_expression left: (_) @target) (augmented_assignment_expression left: (_) @target)
    (update_expression argument: (_) @target) (unary_expression operator: "delete" argument: (_) @target)
    (call_expression function: (member_expression property: (_) @method) @target
        (#any-of? @method "push" "unshift" "splice" "pop" "shift"))
    (call_expression function: (member_expression property: (_) @method) arguments: (arguments . (identifier) @filled)
        (#any-of? @method "assign" "defineProperty"))
"""
FIRST_NAME = re.compile(r"\(*([\w$]+)")


class Step(NamedTuple):
    """One level of a pattern."""

    key: str | int | None  # None where it is computed
    default: "tree_sitter.Node | None" = None
    rest_of: tuple[str, ...] | None = None  # for `...rest`, the keys that it leaves out


class Declared(NamedTuple):
    value: "tree_sitter.Node | None" = None
    steps: tuple[Step, ...] = ()  # from the value, or from the list of arguments, to the name
    is_variable: bool = False
    is_parameter: bool = False
    imported: tuple[str, str] | None = None  # the specifier and the exported name, which is * for all


class Declaration(NamedTuple):
    declared: Declared
    scope: Node

    @property
    def value(self) -> Node | None:
        """None for a parameter, or a part of a pattern."""
        raw = self.declared.value
        return self.scope.child(raw) if raw and not self.declared.steps else None


class Change(NamedTuple):
    target: "tree_sitter.Node"
    is_inside: bool  # a property or an item changes, and the name keeps its object


def declaration_of(name: Node) -> Declaration | None:
    code, scope = name.code, name.parent
    while scope:
        if scope.kind in SCOPES and (found := declared_in(scope).get(code)):
            return Declaration(found, scope)
        scope = scope.parent
    frame = name.frame
    if frame and frame.outer and code not in frame.names and (found := declared_in(frame.outer).get(code)):
        return Declaration(found, frame.outer)
    return None


def declared_in(scope: Node) -> dict[str, Declared]:
    known = scope.script.facts
    if scope.id not in known:
        known[scope.id] = dict(_declarations(scope))
    return known[scope.id]


def changes_to(name: str, scope: Node) -> list[Change]:
    """By name alone, so a change to an inner variable of the same name counts too."""
    facts = scope.script.facts
    if CHANGES not in facts:
        facts[CHANGES] = _changes(scope)
    start, end = scope.raw.byte_range
    return [it for it in facts[CHANGES].get(name, ()) if start <= it.target.start_byte < end]


def key_of(key: Node) -> str | None:
    return None if key.kind == "computed_property_name" else key.code.strip("'\"")


def imported_names(statement: Node) -> dict[str, str]:
    """Each local name, with the name that it is exported under."""
    names = {}
    for node in statement.walk(lambda it: it.kind not in ("import_specifier", "namespace_import")):
        if node.kind == "import_specifier":
            names[(node.get("alias") or node["name"]).code] = node["name"].code
        elif node.kind == "namespace_import":
            names[node.parts[0].code] = "*"
        elif node.kind == "identifier":
            names[node.code] = "default"
    return names


def _declarations(scope: Node) -> Iterator[tuple[str, Declared]]:
    if scope.kind == "class_body":
        for member in scope.parts:
            value = member.get("value") or member
            if member.get("name") and value.kind in FUNCTIONS and not member.code.startswith(("get ", "set ")):
                yield member["name"].code, Declared(value.raw)
    elif scope.kind in FUNCTIONS:
        single, listed = scope.get("parameter"), scope.get("parameters")
        for index, parameter in enumerate([single] if single else listed.parts if listed else []):
            pattern = parameter.get("pattern") or parameter
            step = Step(index, parameter.raw.child_by_field_name("value"))
            if pattern.kind == "rest_pattern":
                pattern, step = pattern.parts[0], Step(index, rest_of=())
            yield from ((name, Declared(None, steps, is_parameter=True)) for name, steps in _bound(pattern, (step,)))
    elif scope.kind in BLOCKS:
        for statement in scope.parts:
            yield from _declared_by(statement.get("declaration") or statement)
    else:
        for pattern in filter(None, map(scope.get, ("parameter", "left", "initializer"))):
            yield from ((name, Declared()) for name in _names_in(pattern))


def _declared_by(statement: Node) -> Iterator[tuple[str, Declared]]:
    if statement.kind in NAMED_DECLARATIONS:
        yield statement["name"].code, Declared(statement.raw)
    elif statement.kind == "import_statement" and (origin := statement.get("source")):
        for local, exported in imported_names(statement).items():
            yield local, Declared(imported=(origin.code[1:-1], exported))
    elif statement.kind in ("lexical_declaration", "variable_declaration"):
        is_variable = not statement.code.startswith("const")
        for declarator in (it for it in statement.parts if it.kind == "variable_declarator"):
            value = declarator.raw.child_by_field_name("value")
            yield from ((name, Declared(value, steps, is_variable)) for name, steps in _bound(declarator["name"], ()))


def _bound(pattern: Node, steps: tuple[Step, ...]) -> Iterator[tuple[str, tuple[Step, ...]]]:
    if pattern.kind in ("identifier", "shorthand_property_identifier_pattern"):
        yield pattern.code, steps
    elif pattern.kind in ("assignment_pattern", "object_assignment_pattern"):
        yield from _bound(pattern["left"], (*steps[:-1], steps[-1]._replace(default=pattern["right"].raw)))
    elif pattern.kind == "object_pattern":
        taken: list[str] = []
        for part in pattern.parts:
            if part.kind == "rest_pattern":
                yield from _bound(part.parts[0], (*steps, Step(None, rest_of=tuple(taken))))
            else:
                key = key_of(part.get("key") or part.get("left") or part)
                taken.append(key or "")
                yield from _bound(part.get("value") or part, (*steps, Step(key)))
    else:
        yield from ((name, (*steps, Step(None))) for name in _names_in(pattern))


def _names_in(pattern: Node) -> list[str]:
    nodes = pattern.walk(lambda it: it.kind != "type_annotation")
    return [it.code for it in nodes if it.kind in ("identifier", "shorthand_property_identifier_pattern")]


def _changes(scope: Node) -> dict[str, list[Change]]:
    from tree_sitter import QueryCursor

    root = [scope, *scope.ancestors()][-1]
    found: dict[str, list[Change]] = {}
    captures = QueryCursor(_query(root.script.facts["language"])).captures(root.raw)
    for capture in ("target", "filled"):
        for target in map(root.child, captures.get(capture, ())):
            is_pattern = target.kind.endswith("_pattern")
            is_inside = capture == "filled" or not (is_pattern or target.kind == "identifier")
            for name in _names_in(target) if is_pattern else FIRST_NAME.findall(target.code)[:1]:
                found.setdefault(name, []).append(Change(target.raw, is_inside))
    return found


@cache
def _query(language: "tree_sitter.Language") -> "tree_sitter.Query":
    from tree_sitter import Query

    return Query(language, CHANGES)
