"""Follows a name to what the same file says it is."""

from typing import NamedTuple

from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.vocabulary import words

BLOCKS = words("program statement_block switch_case switch_default")
SCOPES = BLOCKS | FUNCTIONS | words("for_in_statement for_statement catch_clause")
NAMES = words("identifier shorthand_property_identifier")
# Two calls with the same code, such as useId(), need not give the same value.
COMPUTED = words("call_expression new_expression await_expression")


class Declaration(NamedTuple):
    value: Node | None  # None for a parameter, or a part of a pattern
    is_variable: bool
    scope: Node


def declaration_of(name: Node) -> Declaration | None:
    for scope in name.ancestors():
        if scope.kind in SCOPES and (found := declared_in(scope).get(name.code)):
            return found
    return None


def resolve(node: Node, through_calls: bool = False) -> Node:
    """The expression that a constant, or a property of a constant object, stands for; else the node itself."""
    node = node.bare
    while (target := _target(node)) and (through_calls or target.bare.kind not in COMPUTED):
        followed = follow(node, target)
        if followed is None:
            break
        node = followed.bare
    return node


def follow(origin: Node, target: Node) -> Node | None:
    """`target` as reached from `origin`. None in a cycle, or when names have multiplied beyond reason."""
    script = origin.script
    if target.raw.id in origin.trail or script.allowance < 0:
        return None
    script.allowance -= target.end - target.start
    return Node(target.raw, script, target.parent, origin.trail | {target.raw.id})


def properties_of(node: Node) -> dict[str, Node]:
    """Of an object literal, those that no later spread can replace."""
    found: dict[str, Node] = {}
    for part in node.parts if node.kind == "object" else ():
        if part.kind == "spread_element":
            found.clear()
        elif entry := entry_of(part):
            found[entry[0]] = entry[1]
    return found


def entry_of(part: Node) -> tuple[str, Node] | None:
    if part.kind == "shorthand_property_identifier":
        return part.code, part
    if part.kind == "pair" and part["key"].kind != "computed_property_name":
        return part["key"].code.strip("'\""), part["value"]
    return None


def _target(node: Node) -> Node | None:
    if node.kind in NAMES:
        declaration = declaration_of(node)
        return declaration.value if declaration and not declaration.is_variable else None
    if node.kind != "member_expression":
        return None
    owner, name = node["object"], node["property"].code
    if owner.kind == "this":
        body = next((it for it in node.ancestors() if it.kind == "class_body"), None)
        member = declared_in(body).get(name) if body else None
        return member.value if member else None
    return properties_of(resolve(owner)).get(name)


def declared_in(scope: Node) -> dict[str, Declaration]:
    known = scope.script.declarations
    if scope.raw.id not in known:
        known[scope.raw.id] = _declarations(Node(scope.raw, scope.script, scope.parent))
    return known[scope.raw.id]


def _declarations(scope: Node) -> dict[str, Declaration]:
    if scope.kind == "class_body":
        methods = ((it, it.get("value") or it) for it in scope.parts if it.get("name"))
        return {it["name"].code: Declaration(value, False, scope) for it, value in methods if value.kind in FUNCTIONS}
    if scope.kind not in BLOCKS:
        patterns = filter(None, map(scope.get, ("parameters", "parameter", "left", "initializer")))
        return {name: Declaration(None, False, scope) for pattern in patterns for name in _names_in(pattern)}

    found = {}
    for statement in scope.parts:
        statement = statement.get("declaration") or statement
        if statement.kind == "function_declaration":
            found[statement["name"].code] = Declaration(statement, False, scope)
        elif statement.kind in ("lexical_declaration", "variable_declaration"):
            is_variable = not statement.code.startswith("const")
            for declarator in (it for it in statement.parts if it.kind == "variable_declarator"):
                pattern = declarator["name"]
                if pattern.kind == "identifier":
                    found[pattern.code] = Declaration(declarator.get("value"), is_variable, scope)
                else:
                    found |= dict.fromkeys(_names_in(pattern), Declaration(None, False, scope))
    return found


def _names_in(pattern: Node) -> list[str]:
    nodes = pattern.walk(lambda it: it.kind != "type_annotation")
    return [it.code for it in nodes if it.kind in ("identifier", "shorthand_property_identifier_pattern")]
