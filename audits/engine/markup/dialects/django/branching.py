"""Conditions and loops, as choices."""

import re
from collections.abc import Callable, Sequence

from audits.engine.markup.dialects.django.code import NAME, split
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.parser import Compound, Node, Section, every_node
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.scope import Scope
from audits.engine.markup.dialects.django.truth import decide
from audits.engine.markup.pieces import Arm, Choice, Generated, Markup, Piece, Unreadable
from audits.engine.markup.vocabulary import VOID_ELEMENTS
from audits.engine.source import Span

Walk = Callable[[Sequence[Node], Scope], list[Piece]]

LOOP_EDGE = re.compile(r"\b(?:for)?loop\.(?:first|last)\b|\b(?:forloop\.counter|loop\.index)(?:0 == 0| == 1)\b")
TAG_NAME = re.compile(r"<(/?)([A-Za-z][\w-]*)")
COMPARES = {"ifequal": " == ", "ifnotequal": " != "}


def conditional(node: Compound, scope: Scope, walk: Walk) -> list[Piece]:
    if broken := [it.tag for it in node.sections if it.tag.name in ("if", "elif") and not it.tag.code]:
        return [Unreadable(f"{{% {broken[0].name} %}} has no condition.", broken[0].span)]
    if _suits_single_item(node):
        return walk(node.body, scope)
    arms: list[tuple[str | None, Section]] = []
    for section in node.sections:
        holds = _condition(section, scope)
        if holds is not False:
            arms.append((None if holds is True else holds, section))
        if holds is True:
            break
    if arms and arms[0][0] is None:
        return walk(arms[0][1].body, scope)
    scopes = [scope.child() for _ in arms]
    walked = [Arm(condition, walk(it.body, inner)) for (condition, it), inner in zip(arms, scopes, strict=True)]
    scope.absorb(scopes)
    return _choice(walked, node)


def loop(node: Compound, scope: Scope, walk: Walk) -> list[Piece]:
    targets, *rest = split(node.tag.code, "in")
    if not rest or not targets or not rest[0]:
        return [Unreadable("This loop is not of the form `for item in items`.", node.tag.span)]
    items = decide(scope.resolve(split(rest[0], "if")[0].removesuffix(" reversed").removesuffix(" recursive")))
    inner = scope.child()
    for name in (*re.findall(NAME, targets), "forloop", "loop"):
        inner.names[name] = inner.fresh(name) if name in scope.names and "loop" not in name else name
    body = [] if items is False else walk(node.body, inner)
    if len(node.sections) == 1 or items is True:
        return body
    otherwise = walk(node.sections[-1].body, scope.child())
    return otherwise if items is False else _choice([Arm(items, body), Arm(None, otherwise)], node)


def loop_that_assigns(node: Compound, scope: Scope, walk: Walk) -> list[Piece]:
    """Outside Django and Jinja, what one pass assigns holds in the next, and after the loop.

    A flag that opens or closes an element keeps its first value, since the one pass that is shown needs that element.
    """
    inner = list(every_node(node.body))
    tags = (it.tag if isinstance(it, Compound) else it for it in inner if isinstance(it, Compound | Tag))
    targets = (split(it.code, "=")[0] for it in tags if it.name == "set")
    assigned = dict.fromkeys(name for it in targets for name in re.findall(NAME, it) if name in scope.names)
    if assigned:
        opening = (it for it in inner if isinstance(it, Compound) and it.tag.name == "if" and _is_unbalanced(it.body))
        flags = {name for it in opening for name in re.findall(NAME, it.tag.code)}
        for name in (it for it in assigned if it not in flags):
            scope.forget(name)
    pieces = loop(node, scope, walk)
    for name in assigned:
        scope.forget(name)
    return pieces


def by_number(singular: list[Piece], plural: list[Piece], span: Span) -> list[Piece]:
    """The two forms of a translation are worth a variant each only if they hold elements."""
    if not any(isinstance(piece, Markup) and "<" in piece.text for piece in (*singular, *plural)):
        return plural
    return [Choice([Arm("count == 1", singular), Arm(None, plural)], span)]


def _condition(section: Section, scope: Scope) -> bool | str:
    name, code = section.tag.name, section.tag.code
    if name in ("else", "empty"):
        return True
    if name in COMPARES:
        return decide(scope.resolve(COMPARES[name].join(split(code, " "))))
    if name in ("if", "elif", "elseif", "elsif"):
        return decide(scope.resolve(code))
    return f"{name} {code}".strip()


def _choice(arms: list[Arm], node: Compound) -> list[Piece]:
    if all(isinstance(piece, Markup) and not piece.text.strip() for arm in arms for piece in arm.body):
        return list(arms[0].body) if arms else []
    is_script = node.tag.position.place is Place.UNSEEN and not any(_tags_in(it.body) for it in node.sections)
    if is_script:
        return [piece for arm in arms for piece in arm.body]
    return [Choice(arms, node.tag.span)]


def _suits_single_item(node: Compound) -> bool:
    """A loop is shown once, so that pass is its first and its last: what they open, close or head must be there."""
    code = node.tag.code
    if not LOOP_EDGE.search(code) or decide(LOOP_EDGE.sub("True", code)) is not True:
        return False
    return _is_unbalanced(node.body) or (len(node.sections) == 1 and node.tag.position.place is Place.TEXT)


def _is_unbalanced(nodes: Sequence[Node]) -> bool:
    return sum(-1 if slash else name not in VOID_ELEMENTS for slash, name in _tags_in(nodes)) != 0


def _tags_in(nodes: Sequence[Node]) -> list[tuple[str, str]]:
    return [tag for it in every_node(nodes) if isinstance(it, Markup | Generated) for tag in TAG_NAME.findall(it.text)]
