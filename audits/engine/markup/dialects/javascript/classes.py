"""The classes that an expression gives: lists, objects, `clsx` and its kin, `twMerge`, `cva` and `tv`."""

import re
from collections.abc import Callable, Iterable, Mapping

from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import (
    OBJECTS,
    entry_of,
    key_text,
    member_of,
    record_of,
    resolve,
    truth_of,
    with_default,
)
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import Record, absent, constant, operation
from audits.engine.markup.dialects.javascript.tailwind_merge import merged
from audits.engine.markup.dialects.javascript.values import choose, only_if, ternary, text_of, unknown
from audits.engine.markup.pieces import Generated, Piece
from audits.engine.markup.vocabulary import words

JOINS = words("clsx cx classNames classnames twJoin")
MERGES = words("cn twMerge extendTailwindMerge")
MAX_OPTIONS = 12  # of a variant whose value is unknown. Each is a branch


class Classes:
    def __init__(self, is_styled: bool) -> None:
        self.is_styled = is_styled  # otherwise a class changes no verdict, and is not worth a branch

    def of(self, written: Node) -> list[Piece]:
        node = resolve(written, through_calls=True)
        kind = node.kind
        if kind in (*NULLS, "false"):
            return []
        if kind in ("array", "spread_element"):
            return self._each(node.parts)
        if kind == "object":
            return [piece for part in node.parts for piece in self._entry(part)]
        for call in (node, written.bare):
            if call.kind == "call_expression" and (pieces := self._call(call)) is not None:
                return pieces
        if self.is_styled and kind == "ternary_expression":
            return [ternary(node, self.of)]
        if kind == "binary_expression" and node.operator == "&&":
            return self._when(node["left"], lambda: self.of(node["right"]))
        if kind == "subscript_expression" and (table := resolve(node["object"])).kind in OBJECTS:
            options = record_of(table)
            return [unknown(node)] if options.spreads else self._one_of(options.entries, node["index"])
        return text_of(written, self.of)

    def named_if(self, names: str, condition: Node) -> list[Piece]:
        name = Generated(" " + re.sub(r"""["'&]""", "", names) + " ", condition.span)
        return self._when(condition, lambda: [name])

    def _when(self, condition: Node, body: Callable[[], list[Piece]]) -> list[Piece]:
        if (truth := truth_of(condition)) is not None:
            return body() if truth else []
        return [only_if(condition, body())] if self.is_styled else [_gap(condition), unknown(condition)]

    def _each(self, items: Iterable[Node | None]) -> list[Piece]:
        return [piece for item in items if item for piece in (_gap(item), *self.of(item))]

    def _entry(self, part: Node) -> list[Piece]:
        entry = entry_of(part)
        return self.named_if(*entry) if entry else [_gap(part), unknown(part)]

    def _call(self, call: Node) -> list[Piece] | None:
        callee, arguments = call["function"], call.arguments
        function = resolve(callee, through_calls=True)
        maker = _name_of(function["function"]) if function.kind == "call_expression" else ""
        if maker in ("cva", "tv") and function.arguments:
            return self._variants(maker, function, record_of(arguments[0]) if arguments else Record(call))
        names = {maker, _name_of(callee), callee.code}
        if names & (JOINS | MERGES):
            return merged(self._each(arguments)) if names & MERGES else self._each(arguments)
        if callee.kind != "member_expression":
            return None
        method, given = callee["property"].code, [key_text(it) or it.code for it in arguments]
        keeps_classes = (method, given) in (("join", [" "]), ("filter", ["Boolean"]), ("trim", []))
        return self.of(callee["object"]) if keeps_classes else None

    def _variants(self, maker: str, recipe: Node, props: Record) -> list[Piece] | None:
        """`cva(base, config)` and `tv(config)` give a function from props to classes."""
        first = recipe.arguments[0]
        has_base = resolve(first).kind not in OBJECTS
        config = record_of((recipe.arguments[has_base:] or [absent(recipe)])[0])
        variants, defaults = (
            record_of(config.entries.get(it) or absent(recipe)) for it in ("variants", "defaultVariants")
        )
        if config.spreads or variants.spreads or config.entries.keys() & {"slots", "extend"}:
            return None

        def chosen(name: str) -> Node:
            value = member_of(props, name, props) or absent(props)
            return with_default(value, defaults.entries.get(name) or absent(props))

        pieces = self._each([first if has_base else config.entries.get("base")])
        for name, options in variants.entries.items():
            table = record_of(options)
            pieces += [
                _gap(options),
                *([unknown(options)] if table.spreads else self._one_of(table.entries, chosen(name))),
            ]
        compounds = config.entries.get("compoundVariants")
        for compound in resolve(compounds).parts if compounds else ():
            pieces += self._compound(record_of(compound), chosen)
        pieces += self._each(member_of(props, it, props) for it in ("class", "className"))
        return merged(pieces) if maker == "tv" else pieces

    def _compound(self, compound: Record, chosen: Callable[[str], Node]) -> list[Piece]:
        holds = constant(True, compound)
        for name, wanted in compound.without(("class", "className")).entries.items():
            matches = constant(False, compound)
            for option in resolve(wanted).parts if resolve(wanted).kind == "array" else [wanted]:
                matches = operation(matches, "||", operation(chosen(name), "===", option))
            holds = operation(holds, "&&", matches)
        return self._when(holds, lambda: self._each(map(compound.entries.get, ("class", "className"))))

    def _one_of(self, options: Mapping[str, Node], key: Node) -> list[Piece]:
        key = resolve(key)
        if (name := key_text(key)) is not None:
            return self.of(options[name]) if name in options else []
        if not self.is_styled or not 0 < len(options) <= MAX_OPTIONS:
            return [unknown(key)]
        if key.kind == "ternary_expression":
            return [ternary(key, lambda it: self._one_of(options, it))]
        tests: list[Node | None] = [
            operation(key, "===", constant({"true": True, "false": False}.get(it, it), key)) for it in options
        ]
        if "true" not in options:
            tests[-1] = None  # it is one of them
        bodies = [lambda it=it: self.of(it) for it in options.values()]
        return choose(list(zip(tests, bodies, strict=True)), key.span)


def _name_of(callee: Node) -> str:
    """As its package exports it, whatever it is called here."""
    function = resolve(callee)
    if function.kind != "package":
        return callee.code
    package, _, name = function.code.rpartition(":")
    return package.partition("/")[0] if name == "default" else name


def _gap(node: Node) -> Generated:
    return Generated(" ", node.span)
