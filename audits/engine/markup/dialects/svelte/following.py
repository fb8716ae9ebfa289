"""Elements, Svelte's own tags, and the app's components in the places where they are used."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from audits.engine.errors import FileError
from audits.engine.markup.components.budget import Budget
from audits.engine.markup.components.marks import ORIGIN
from audits.engine.markup.dialects.javascript.directives import stand_in_attributes
from audits.engine.markup.dialects.javascript.evaluation import key_text, member_of, resolve, with_default
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.outline import Part, Tag
from audits.engine.markup.dialects.javascript.styling import styling_of
from audits.engine.markup.dialects.javascript.syntax import Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, absent, place
from audits.engine.markup.dialects.svelte.component import Component
from audits.engine.markup.dialects.svelte.outline import Clause
from audits.engine.markup.dialects.svelte.reader import MarkupReader, Snippet
from audits.engine.markup.pieces import Generated, Piece, Stylesheet, Unreadable, every_piece, markup, written_in
from audits.engine.markup.vocabulary import VOID_ELEMENTS, words
from audits.engine.source import Span

SHOWS_NOTHING = words("svelte:head svelte:window svelte:body svelte:document svelte:options")
SHOWS_ITS_CHILDREN = words("svelte:fragment svelte:boundary")
DEFAULT_SLOT = "children"


@dataclass
class Composition:
    """All that goes into one file's audit."""

    modules: Modules
    budget: Budget
    path: str
    stylesheets: dict[Stylesheet, None] = field(default_factory=dict)
    uses: Iterator[int] = field(default_factory=lambda: count(1))


class ComponentReader(MarkupReader):
    def __init__(self, component: Component, composition: Composition, frame: Frame, given: Record | None) -> None:
        """`given` are the props of one use. The audited file has none, so its props are unknown."""
        composition.stylesheets |= dict.fromkeys(component.stylesheets)
        super().__init__(component.source, styling_of([*composition.stylesheets], composition.modules.project), frame)
        self.composition, self.forwarded, self.open_snippets = composition, given, []
        frame.outer = composition.modules.adopt(component.module).within(frame)
        names = {name: it for name, span in component.derived.items() if (it := self._expression(span))}
        frame.names = names | (self._props(component, given) if given else {})

    def _expression(self, span: Span) -> Node | None:
        return self.parse(self.source.text[span.start : span.end], span.start)

    def _props(self, component: Component, given: Record) -> dict[str, Node]:
        slots: dict[str, Node] = {name: it for name, it in given.entries.items() if isinstance(it, Snippet)}
        slots["default"] = slots.get(DEFAULT_SLOT) or absent(given)
        rest = given.without(
            [*(it.name for it in component.props.values()), *(it for it in given.entries if ":" in it)]
        )
        names: dict[str, Node] = {"$$props": given, "$$restProps": rest, "$$slots": Record(given, slots)}
        for name, prop in component.props.items():
            value, default = member_of(given, prop.name, given), prop.default and self._expression(prop.default)
            names[name] = with_default(value, default) if value and default else value or absent(given)
        return names | ({component.rest: rest} if component.rest else {})

    def tag(self, tag: Tag) -> list[Piece]:
        name = tag.name
        if name in SHOWS_NOTHING:
            return []
        if name in SHOWS_ITS_CHILDREN:
            return self.parts(tag.children)
        if name in ("script", "style") and tag.closing:
            return self.literally(tag)
        given = self.given(tag)
        if name == "slot":
            return self._slot(tag, given)
        if name == "svelte:element":
            chosen = key_text(given.entries["this"]) if "this" in given.entries else None
            return self._element(tag, given, chosen if re.fullmatch(r"[a-z][\w-]*", chosen or "") else "SvelteElement")
        if name == "enhanced:img":
            return self._element(tag, given, "img")
        if name.islower() and "." not in name and not name.startswith("svelte:"):
            return self._element(tag, given)
        return self._component(tag, given)

    def _element(self, tag: Tag, given: Record, name: str | None = None, marks: str = "") -> list[Piece]:
        opening, span = tag.opening, self.span_of(tag)
        start: Piece = markup(self.source, opening.start, opening.start + 1 + len(tag.name))
        pieces = [Generated(f"<{name}", span) if name else start, *self.attributes(tag, given)]
        pieces += [*stand_in_attributes(self.source, opening.start, opening.end), Generated(marks, span)]
        with self.declaring(self._lent(tag)):
            content = self.parts(tag.children)
        if not tag.children and isinstance(passed := given.entries.get(DEFAULT_SLOT), Snippet):
            content = passed.show()
        last = opening.attributes[-1].end if opening.attributes else start.span.end
        is_plain = not name and not self.source.text[last : opening.end].strip(" \t\r\n/>")
        if is_plain and (not opening.self_closing or not content):
            pieces.append(markup(self.source, last, opening.end))
            if tag.is_empty_by_syntax:
                return pieces
        else:
            pieces.append(Generated(">", self.source.span(opening.end - 1, opening.end)))
        if is_plain and tag.closing:
            return [*pieces, *content, markup(self.source, tag.closing.start, tag.closing.end)]
        name = name or tag.name
        return pieces if name in VOID_ELEMENTS else [*pieces, *content, Generated(f"</{name}>", span)]

    def _lent(self, tag: Tag) -> dict[str, Node | None]:
        """The names that `let:` takes from a slot."""
        return self.own_names(
            " ".join(it.value or it.name[4:] for it in tag.opening.attributes if it.name[:4] == "let:")
        )

    def _slot(self, tag: Tag, given: Record) -> list[Piece]:
        name = key_text(given.entries["name"]) if "name" in given.entries else DEFAULT_SLOT
        if self.forwarded is None or name is None:
            return self.slot(tag)
        filling = self.forwarded.entries.get(name)
        return filling.show() if isinstance(filling, Snippet) else self.parts(tag.children)

    def _component(self, tag: Tag, given: Record) -> list[Piece]:
        named = (
            given.entries.get("this") if tag.name == "svelte:component" else self.parse(tag.name, tag.opening.start + 1)
        )
        target = resolve(named, through_calls=True) if named else absent(given)
        if target.kind == "file" and target.code.endswith(".svelte") and target.code != self.composition.path:
            with self.declaring(self._lent(tag)):
                if (followed := self._follow(tag, target.code, given)) is not None:
                    return followed
        origin = {"package": target.code, "file": f"{target.code}:default"}.get(target.kind)
        name = "SvelteComponent" if ":" in tag.name else None
        return self._element(tag, given, name, f' {ORIGIN}="{html.escape(origin)}"' if origin else "")

    def _follow(self, tag: Tag, path: str, written: Record) -> list[Piece] | None:
        """None if the component must stay opaque."""
        composition, project = self.composition, self.composition.modules.project
        source = project.source(path)
        call = source and composition.budget.follow(
            tag.name, self.span_of(tag), Span(path, 0, len(source.text)), self.call
        )
        if not (source and call):
            return None
        given, fillings = written.without(["this"]), self._fillings(tag)
        given.entries = {name.removeprefix("bind:"): it for name, it in given.entries.items()} | fillings
        try:
            component = project.scan(source, Component)
            reader = ComponentReader(component, composition, Frame(next(composition.uses), call=call), given)
            pieces = reader.parts(component.markup)
        except FileError:
            return None
        is_broken = any(isinstance(it, Unreadable) and it.span.path == path for it in every_piece(pieces))
        return None if is_broken or not all(it.is_shown for it in fillings.values()) else written_in(call, pieces)

    def _fillings(self, tag: Tag) -> dict[str, Snippet]:
        slots: dict[str, list[Part]] = {}
        for part in tag.children:
            if not (isinstance(part, Clause) and part.name == "snippet"):
                name = part.value("slot") if isinstance(part, Tag) else None
                slots.setdefault(name or DEFAULT_SLOT, []).append(part)
        at = place(self.source, self.span_of(tag))
        filled = {
            name: Snippet(self, parts, "", at) for name, parts in slots.items() if not all(map(self.is_blank, parts))
        }
        return filled | self.snippets_in(tag.children)
