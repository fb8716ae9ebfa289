"""Walks a parsed template as its engine would, with blocks, includes and macros in their places."""

from collections.abc import Sequence
from dataclasses import replace

from audits.engine.errors import FileError
from audits.engine.limits import MAX_TEMPLATE_PIECES
from audits.engine.markup.dialects.django import branching, macros, tags
from audits.engine.markup.dialects.django.code import Arguments, call, split
from audits.engine.markup.dialects.django.expressions import Printer
from audits.engine.markup.dialects.django.files import Files
from audits.engine.markup.dialects.django.inheritance import Lineage, lineage_of
from audits.engine.markup.dialects.django.lexer import Output, Tag
from audits.engine.markup.dialects.django.macros import Macro
from audits.engine.markup.dialects.django.parser import Compound, Node, Parsed
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.scope import Scope
from audits.engine.markup.pieces import Generated, Markup, Piece, Unreadable, Value, every_piece
from audits.engine.markup.vocabulary import words
from audits.engine.source import Span

MAX_USES = 20_000
MAX_NESTED_USES = 24
TRANSPARENT = words(
    """spaceless filter cache compress language localize localtime timezone ifchanged addtoblock assets nospaceless
    minify partialdef thumbnail"""
)
CAPTURES = words("set setvar capture captureas")
TRANSLATED = words("blocktrans blocktranslate trans")


class Composer:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.lineage = Lineage([])
        self.used: set[Compound] = set()  # blocks and macros
        self.defined: dict[Compound, Macro] = {}
        self.libraries: dict[str, tuple[Parsed, Scope]] = {}
        self._held: dict[str, Macro | list[Piece]] = {}  # by the names that scopes bind to them
        self._shown: set[str] = set()  # of those
        self._active: list[object] = []
        self._includes_of_layout = False
        self._steps = self._uses = 0

    def prepare(self, parsed: Parsed, scope: Scope) -> tuple[Lineage, list[Piece]]:
        """Runs what stands outside the blocks of each template that extends another. Only its errors show."""
        errors: list[Piece] = []

        def run(child: Parsed) -> None:
            outside = [it for it in child.nodes if not isinstance(it, Tag) or it.name != "include"]
            outer, self.lineage = self.lineage, Lineage([])
            pieces = self._use(child, outside, scope, Span(child.path, 0, 1))
            errors.extend(it for it in every_piece(pieces) if isinstance(it, Unreadable))
            self.lineage = outer

        return lineage_of(parsed, scope, self.files, run), errors

    def walk(self, nodes: Sequence[Node], scope: Scope) -> list[Piece]:
        self._count(len(nodes))
        pieces: list[Piece] = []
        for node in nodes:
            if isinstance(node, Compound):
                pieces += self._compound(node, scope)
            elif isinstance(node, Output | Tag):
                if node.position.touches_name:
                    pieces.append(Generated(" ", node.span))
                pieces += self._tag(node, scope) if isinstance(node, Tag) else self._print(node, node.code, scope)
            else:
                pieces.append(node)
        return pieces

    def block(self, name: str, scope: Scope, level: int = 0) -> list[Piece]:
        """`level` counts the overrides that `super` has passed."""
        versions = self.lineage.versions_of(name)
        if level >= len(versions):
            return []
        node = versions[level]
        self.used.add(node)
        return self._use(node, node.body, scope.child({"super": f"super′{level + 1}′{name}"}), node.tag.span)

    def expand(self, macro: Macro, given: Arguments | None, span: Span) -> list[Piece]:
        self.used.add(macro.node)
        return self._use(macro.node, macro.node.body, macro.scope_for(given), span)

    def never_shown(self) -> list[list[Piece]]:
        """Captured markup that was passed to something which is not followed."""
        return [it for name, it in self._held.items() if isinstance(it, list) and name not in self._shown]

    def _use(self, what: object, nodes: Sequence[Node], scope: Scope, span: Span) -> list[Piece]:
        if what in self._active:
            return [Value("recursion", span, may_be_markup=True)]
        if len(self._active) > MAX_NESTED_USES:
            return [Unreadable("Includes, blocks or macros are nested beyond the limit here.", span)]
        self._uses += 1
        if self._uses > MAX_USES:
            raise FileError(f"The template uses includes, blocks and macros more than {MAX_USES:,} times.")
        self._active.append(what)
        pieces = self.walk(nodes, scope)
        self._active.pop()
        return pieces

    def _printer(self, node: Output | Tag, scope: Scope) -> Printer:
        def recall(name: str, given: Arguments | None) -> list[Piece] | None:
            return self._recall(scope.names.get("super", name) if name == "block.super" else name, given, scope, node)

        language = self.files.language
        return Printer(node.span, node.position.place, language.is_jinja, not scope.escapes, recall, language.helpers)

    def _print(self, node: Output | Tag, code: str, scope: Scope) -> list[Piece]:
        return self._printer(node, scope).print(scope.resolve(code))

    def _recall(self, name: str, given: Arguments | None, scope: Scope, node: Output | Tag) -> list[Piece] | None:
        if name.startswith("super′") and name.count("′") == 2:
            _, level, block = name.split("′")
            if level.isdecimal() and len(level) < 10 and int(level) < len(self.lineage.versions_of(block)):
                return self.block(block, scope, int(level))
            return [Value(name, node.span, may_be_markup=True)]
        if name.startswith("self.") and given is not None and self.lineage.versions_of(name[5:]):
            return self._slot(name[5:], scope, node.span)
        held = self._held.get(name)
        if isinstance(held, Macro):
            return None if given is None else self.expand(held, given, node.span)
        if held is None:
            return None
        if node.position.place is Place.VALUE and any('"' in getattr(it, "text", "") for it in every_piece(held)):
            return None
        self._count(sum(1 for _ in every_piece(held)))
        self._shown.add(name)
        return held

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_TEMPLATE_PIECES:
            raise FileError(f"With its includes, the template has more than {MAX_TEMPLATE_PIECES:,} parts.")

    def _hold(self, name: str, held: Macro | list[Piece], scope: Scope) -> None:
        scope.names[name] = scope.fresh(name)
        self._held[scope.names[name]] = held

    def _slot(self, name: str, scope: Scope, span: Span) -> list[Piece]:
        filling = [Value(f"block {name}", span, may_be_markup=True)] if self.lineage.is_layout else []
        return [*self.block(name, scope), *filling]

    def _tag(self, tag: Tag, scope: Scope) -> list[Piece]:
        if tag.name == "include":
            return self._include(tag, scope)
        if tag.name in ("import", "from"):
            self._import(tag, scope)
        elif tag.name == "set":
            tags.assign(tag, scope)
        else:
            return tags.simple_tag(tag, scope, self._printer(tag, scope))
        return []

    def _compound(self, node: Compound, scope: Scope) -> list[Piece]:
        tag, name = node.tag, node.tag.name
        if name == "block":
            gap = [Generated(" ", tag.span)] if tag.position.touches_name else []
            return [*gap, *self._slot(node.label, scope, tag.span)]
        if name == "for":
            return branching.loop(node, scope, self.walk)
        if name == "with":
            return self.walk(node.body, scope.child(tags.bindings(tag.code, scope)))
        if name == "autoescape":
            return self.walk(node.body, replace(scope, escapes=tag.code.lower() not in ("off", "false")))
        if name == "macro":
            label, self.defined[node] = macros.define(node, scope)
            self._hold(label, self.defined[node], scope)
            return []
        if name == "call":
            return self._call(node, scope)
        if name not in TRANSLATED and (name in ("if", *branching.COMPARES) or len(node.sections) > 1):
            return branching.conditional(node, scope, self.walk)
        return self._wrapper(node, scope)

    def _wrapper(self, node: Compound, scope: Scope) -> list[Piece]:
        tag, name = node.tag, node.tag.name
        inner = scope.child(tags.bindings(tag.code, scope)) if name in TRANSLATED else scope
        target = tags.target_of(tag) or (split(tag.code, "|")[0] if name in CAPTURES else None)
        if target and name in TRANSPARENT:
            scope.forget(target)
        body = self.walk(node.sections[-1].body, inner)
        if name in TRANSLATED and len(node.sections) > 1:
            singular = self.walk(node.body, inner)
            body = branching.by_number(singular, body, tag.span)
        if name in TRANSPARENT or (name in TRANSLATED and "asvar" not in split(tag.code, " ")):
            return body
        if not target:
            return tags.opaque(tag, body, scope)
        self._hold(target, body, scope)
        return [it for it in every_piece(body) if isinstance(it, Unreadable)]

    def _call(self, node: Compound, scope: Scope) -> list[Piece]:
        code, caller = macros.caller_of(node, scope)
        called = call(scope.resolve(code))
        macro = self._held.get(called[0]) if called else None
        if not called or not isinstance(macro, Macro):
            return tags.opaque(node.tag._replace(code=code), self.expand(caller, None, node.tag.span), scope)
        handle = called[1].named["caller"] = scope.fresh("caller")
        self._held[handle] = caller
        return self.expand(macro, called[1], node.tag.span)

    def _include(self, tag: Tag, scope: Scope) -> list[Piece]:
        name, inner = tags.included(tag, scope)
        parsed = self.files.load(name, tag.span.path, "includes")
        if not parsed:
            return [Value(f"include {name}", tag.span, may_be_markup=True)]
        was_of_layout = self._includes_of_layout
        self._includes_of_layout = was_of_layout or tag.span.path in self.files.layouts - self.files.includes
        # A file that only defines things shows none of them here, so it must still be audited alone.
        is_library = parsed.macros and not any(isinstance(it, Markup) and it.text.strip() for it in parsed.nodes)
        if tag.position.place not in (Place.RAW, Place.UNSEEN) and not is_library:
            (self.files.layouts if self._includes_of_layout else self.files.includes).add(parsed.path)
        pieces = self._render(parsed, inner, tag.span)
        self._includes_of_layout = was_of_layout
        return pieces

    def _render(self, parsed: Parsed, scope: Scope, span: Span, what: object = None) -> list[Piece]:
        outer = self.lineage
        self.lineage, errors = self.prepare(parsed, scope)
        pieces = self._use(what or parsed.path, self.lineage.outermost(), scope, span)
        self.lineage = outer
        return [*errors, *pieces]

    def _import(self, tag: Tag, scope: Scope) -> None:
        code, names = macros.imported(tag)
        parsed = self.files.load(scope.resolve(code), tag.span.path, "macros")
        if parsed and parsed.path not in self.libraries:
            self.libraries[parsed.path] = (parsed, scope.detached())
            self._use(parsed.path, macros.definitions(parsed), self.libraries[parsed.path][1], tag.span)
        exported = self.libraries[parsed.path][1].names if parsed else {}
        for name, original in names.items():
            scope.names[name] = exported.get(original) or (name if original else scope.fresh(name))
            if not original:
                held = {it: self._held[handle] for it, handle in exported.items() if handle in self._held}
                self._held |= {f"{scope.names[name]}.{it}": macro for it, macro in held.items()}
