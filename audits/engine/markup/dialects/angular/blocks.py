"""@if, @for, @switch, @defer and ICU messages as choices."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from audits.engine.markup.dialects.angular.expressions import first_expression
from audits.engine.markup.dialects.angular.outline import ICU, ICU_CASE
from audits.engine.markup.dialects.javascript.outline import Block, Part
from audits.engine.markup.dialects.javascript.reader import Content, TemplateReader
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import bracketed, case_condition
from audits.engine.markup.pieces import Arm, Choice, Markup, Piece, Unreadable, Value
from audits.engine.source import Span

Read = Callable[[Sequence[Part]], list[Piece]]

FOLLOWERS = {"if": ("else if", "else"), "for": ("empty",), "defer": ("placeholder", "loading", "error")}
LOOP = re.compile(r"\s*[\w$]+\s+of\s+([^;]+)")
VARIABLE = re.compile(r"\b(?:let|as)\s+([\w$]+)|^\s*([\w$]+)\s+of\s|,\s*([\w$]+)\s*=\s*\$")
ALIAS = re.compile(r"[\s;]*as\s+([\w$]+)")


def continues(chain: Sequence[Block], block: Block) -> bool:
    return block.name in FOLLOWERS.get(chain[0].name, ()) and chain[-1].name not in ("else", "empty")


def read_chain(chain: Sequence[Block], span: Span, reader: TemplateReader) -> list[Piece]:
    """A block together with those that continue it."""
    first, *rest = chain

    def content(block: Block) -> Content:
        def read() -> list[Piece]:
            with reader.declaring(variables_of(block.parameters, block.start, reader)):
                return reader.parts(block.children)

        return read

    if first.name == "if":
        conditions = [None if it.name == "else" else first_expression(it.parameters) for it in chain]
        return reader.choice(list(zip(conditions, map(content, chain), strict=True)), span)
    if first.name == "switch":
        return _switch(first, span, reader)
    if first.name == ICU:
        return _message(first, span, reader.parts)
    if first.name == "defer":
        arms = [*(Arm(f"@{it.name}", content(it)()) for it in rest), Arm(None, content(first)())]
        return [Choice(arms, span)] if rest else list(arms[0].body)
    if first.name == "for" and (loop := LOOP.match(first.parameters)):
        has_items = f"{bracketed(loop[1].strip())}.length"
        return (
            reader.choice([(has_items, content(first)), (None, content(rest[0]))], span) if rest else content(first)()
        )
    return [Unreadable(f"This @{first.name} cannot be read here.", span)]


def variables_of(microsyntax: str, start: int, reader: TemplateReader) -> dict[str, Node | None]:
    """Those that a block or a structural directive declares. `a as b` gives `b` the value of `a`."""
    names: dict[str, Node | None] = dict.fromkeys(
        filter(None, (it[it.lastindex or 0] for it in VARIABLE.finditer(microsyntax)))
    )
    code = first_expression(microsyntax)
    alias = ALIAS.match(microsyntax.strip().removeprefix(code))
    if alias and reader.frame and (at := reader.source.text.find(code, start)) >= 0:
        names[alias[1]] = reader.parse(code, at)
    return names


def _switch(block: Block, span: Span, reader: TemplateReader) -> list[Piece]:
    arms: list[tuple[str | None, Content]] = []
    last: list[tuple[str | None, Content]] = []
    values = []
    for case in (it for it in block.children if isinstance(it, Block)):
        values.append(case.parameters)
        if case.name == "case":
            arms.append((case_condition(block.parameters, values), partial(reader.parts, case.children)))
        elif case.name == "default":
            last = [(None, partial(reader.parts, case.children))]
        elif case.name == "never":
            last = [(None, arms.pop()[1])] if arms else []
        elif case.name != "shared case":
            return [Unreadable(f"A @switch cannot hold @{case.name}.", span)]
        values = values if case.name == "shared case" else []
    return [*reader.choice([*arms, *last], span), *(it for it in block.children if isinstance(it, Unreadable))]


def _message(block: Block, span: Span, read: Read) -> list[Piece]:
    cases = [
        (it.parameters, read(it.children)) for it in block.children if isinstance(it, Block) and it.name == ICU_CASE
    ]
    pieces = [piece for _, body in cases for piece in body]
    if all(isinstance(it, Value) or (isinstance(it, Markup) and "<" not in it.text) for it in pieces):
        return [Value(block.parameters, span)]
    arms = [Arm(case_condition(block.parameters, [f"'{key.lstrip('=')}'"]), body) for key, body in cases[:-1]]
    return [Choice([*arms, Arm(None, cases[-1][1])], span)]
